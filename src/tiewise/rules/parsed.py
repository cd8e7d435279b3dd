"""What a written list says, and the refusal of one that cannot be read."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from tiewise.model.choices import Choice
from tiewise.model.errors import RegulationsError, TiewiseError
from tiewise.model.notices import Notice
from tiewise.model.source import RatingKind
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Message


class ParsedList(NamedTuple):
    """A list as it was read. `notices` echo how words were read, and caution where they allow doubt."""

    tiebreaks: list[TieBreak]
    notices: list[Notice]
    # What words can say beside naming a tie-break.
    choices: Mapping[str, Choice] = MappingProxyType({})
    rating: RatingKind | None = None
    # Whether a team score at the head of the list is the primary one.
    opens_with_the_score: bool = True


def refuse_all(errors: Sequence[TiewiseError]) -> None:
    """Raise the errors, if there are any, as one, so that one round of mending is enough."""
    if len(errors) == 1:
        raise errors[0]
    if errors:
        summary = Message("error.problems", cause=Message("advice.list"), count=len(errors))
        raise RegulationsError(summary, [error.message for error in errors])
