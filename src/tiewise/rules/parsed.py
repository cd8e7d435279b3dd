"""What a written list says, and the refusal of one that cannot be read."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from tiewise.model.choices import Choice
from tiewise.model.errors import RegulationsError, TiewiseError
from tiewise.model.event_kinds import System, TeamFormat
from tiewise.model.notices import Notice
from tiewise.model.regulations import Playoff
from tiewise.model.source import RatingKind
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Front, Message


class ListContext(NamedTuple):
    """What the words of regulations may depend on. The system and the rounds are None where not known."""

    system: System | None = None
    rounds: int | None = None
    is_team_event: bool = False
    match_format: TeamFormat | None = None
    # Whether nobody names the rules, so that a US name makes the whole list a US one.
    may_choose_rulebook: bool = True


class Mark(NamedTuple):
    """The characters from `start` to `end` of a text, which were not set aside.

    `entry` is the place in `ParsedList.tiebreaks` of what they name. A play-off and lots have none.
    """

    start: int
    end: int
    entry: int | None = None
    is_doubtful: bool = False


class ParsedList(NamedTuple):
    """A list as it was read. `notices` echo how words were read, and caution where they allow doubt."""

    tiebreaks: list[TieBreak]
    notices: list[Notice]
    # What words can say beside naming a tie-break.
    choices: Mapping[str, Choice] = MappingProxyType({})
    rating: RatingKind | None = None
    # For a list in words: where it stands in the text, and a short text that is read the same.
    marks: Sequence[Mark] = ()
    short_text: str = ""
    # How the words end a tie off the board. The places of a play-off are a proposal.
    playoff: Playoff | None = None
    has_lots: bool = False


class Answer(NamedTuple):
    """One answer to a doubt, and the list that follows from it. A further doubt stays in that as words."""

    caption: Message
    tiebreaks: str


class ListDoubtError(RegulationsError):
    """Words that cannot be read without asking. `choices` answer the first of its problems."""

    def __init__(
        self,
        message: Message,
        problems: Sequence[Message] = (),
        choices: Sequence[Answer] = (),
        marks: Sequence[Mark] = (),
    ) -> None:
        super().__init__(message, problems)
        self.choices = choices
        self.marks = marks

    def text(self, lang: str = "en", front: Front = Front.COMMAND) -> str:
        """The question, with the lists to type. A page has buttons for those."""
        question = super().text(lang, front)
        if front is Front.PAGE or not self.choices:
            return question
        choices = [
            Message("words.choice", caption=each.caption, list=each.tiebreaks) for each in self.choices
        ]
        return f"{question}\n{Message('words.choices', choices=choices).text(lang, front)}"


def refuse_all(errors: Sequence[TiewiseError]) -> None:
    """Raise the errors, if there are any, as one, so that one round of mending is enough."""
    if len(errors) == 1:
        raise errors[0]
    if errors:
        raise RegulationsError(summary_of(len(errors)), [error.message for error in errors])


def summary_of(problems: int) -> Message:
    """The line above several problems of one list."""
    return Message("error.problems", cause=Message("advice.list"), count=problems)
