"""Messages as data, and the catalogues that turn them into English or Russian.

Other code holds no sentence of a result. It makes a `Message` from a key and arguments, and the medium that
shows the message looks the key up in the `catalogues`, `locale/LANGUAGE/LC_MESSAGES/tiewise.po`. `messages`
fills the arguments in, with cases, lists and decimal marks. `plurals` chooses the word that goes with a
number, and `hints` adds an option's name to advice.
"""

from tiewise.wording.catalogues import LANGUAGES, LOCALE_FOLDER, language_named
from tiewise.wording.hints import Front
from tiewise.wording.messages import Message, Name, TiewiseError, decimal, known_language, ordinal, say

__all__ = [
    "LANGUAGES",
    "LOCALE_FOLDER",
    "Front",
    "Message",
    "Name",
    "TiewiseError",
    "decimal",
    "known_language",
    "language_named",
    "ordinal",
    "say",
]
