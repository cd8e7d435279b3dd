"""Messages as data, and the catalogues that turn them into English or Russian."""

from tiewise.wording.hints import Front
from tiewise.wording.messages import (
    LANGUAGES,
    LOCALE_FOLDER,
    Message,
    Name,
    TiewiseError,
    decimal,
    known_language,
    ordinal,
    say,
)

__all__ = [
    "LANGUAGES",
    "LOCALE_FOLDER",
    "Front",
    "Message",
    "Name",
    "TiewiseError",
    "decimal",
    "known_language",
    "ordinal",
    "say",
]
