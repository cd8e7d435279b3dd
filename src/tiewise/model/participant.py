"""A player or a team."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from tiewise.model.results import Number, RoundResult

Sex = Literal["m", "f"]


class Adjustment(NamedTuple):
    """A penalty or bonus, from a round on, or, with no round, in the final standings only."""

    points: Number
    round: int | None = None
    game_points: Number = 0


class Columns(Mapping[str, str]):
    """A participant's cells by their headings. It cannot be changed, so a participant can still be a key."""

    def __init__(self, cells: Mapping[str, str] | None = None) -> None:
        self._cells = dict(cells or {})

    def __getitem__(self, heading: str) -> str:
        return self._cells[heading]

    def __iter__(self) -> Iterator[str]:
        return iter(self._cells)

    def __len__(self) -> int:
        return len(self._cells)

    def __hash__(self) -> int:
        return hash(frozenset(self._cells.items()))

    def __repr__(self) -> str:
        return repr(self._cells)


class Participant(NamedTuple):
    """A player or a team, with their rounds. Give `sex`, `born` and `columns` by keyword.

    Args:
        number: The number by which opponents name them, from 1.
        name: Their name.
        rounds: A `RoundResult` for each round. Rounds left off the end are zero-point byes.
        rating: Their rating, or None if they are unrated.
        title: Such as `"GM"`.
        federation: Such as `"ENG"`.
        sex: `"m"` or `"f"`.
        born: The year of birth.
        columns: Whatever else the source says, by heading; never a full date or a contact.

    Raises:
        TiewiseError: From the `Tournament` that it is given to, if an argument cannot be used.

    Example:
        >>> bye = tiewise.RoundResult(tiewise.Outcome.HALF_BYE)
        >>> tiewise.Participant(1, "Ashby", [bye], rating=1850).rating
        1850
        >>> tiewise.read("examples/riverside.trf").participant(7).name
        'Orlova, Vera'
    """

    number: int
    name: str
    rounds: Sequence[RoundResult] = ()
    rating: int | None = None
    title: str = ""
    federation: str = ""
    adjustments: Sequence[Adjustment] = ()
    # Where the source has this participant, for the messages about them.
    line: int | None = None
    sex: Sex | None = None
    born: int | None = None
    columns: Mapping[str, str] = Columns()

    @property
    def opponents(self) -> list[int | None]:
        return [result.opponent for result in self.rounds]

    @property
    def label(self) -> str:
        """The name for use in a sentence, where its own comma would read as a list."""
        return " ".join(self.name.replace(",", " ").split()) or f"#{self.number}"
