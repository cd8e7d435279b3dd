"""Counts who met whom, and compares that with a round robin of the same field."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from tiewise.model.participant import Participant


class Meetings:
    """How often each two participants are paired, whether or not the game has a result."""

    def __init__(self, participants: Sequence[Participant]) -> None:
        # By participant, the number of games against each opponent.
        self.opponents = {each.number: Counter(filter(None, each.opponents)) for each in participants}
        self.others = len(participants) - 1
        self.pairs = len(participants) * self.others // 2
        # Each participant's number of games, the fewest first.
        self.game_counts = sorted(met.total() for met in self.opponents.values())

    @property
    def usual_games(self) -> int:
        """The median number of games, which a withdrawal or a play-off does not change."""
        return self.game_counts[len(self.game_counts) // 2]

    @property
    def cycles(self) -> int:
        """How often everybody would meet in a round robin that has come so far."""
        return max(1, ceil(self.usual_games / max(1, self.others)))

    @property
    def rounds_per_cycle(self) -> int:
        """An odd field needs a round more than it has opponents, as one participant is always free."""
        return self.others if self.others % 2 else self.others + 1

    @property
    def are_all_play_all(self) -> bool:
        """Whether everybody meets everybody else equally often."""
        return all(len(met) == self.others and len(set(met.values())) == 1 for met in self.opponents.values())

    @property
    def unmet_pairs(self) -> int:
        return self.pairs - sum(map(len, self.opponents.values())) // 2

    @property
    def surplus_games(self) -> int:
        """The rematches for which the cycles have no room."""
        cycles = self.cycles
        return sum(max(0, games - cycles) for met in self.opponents.values() for games in met.values()) // 2

    @property
    def missing_games(self) -> int:
        """The games that the cycles still lack."""
        return self.cycles * self.pairs - sum(self.game_counts) // 2 + self.surplus_games
