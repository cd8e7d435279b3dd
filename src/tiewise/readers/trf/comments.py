"""The comments in which an export has what TRF cannot say: regulations, and colours that are unknown."""

from __future__ import annotations

from tiewise.model.participant import Participant
from tiewise.readers.text import whole
from tiewise.readers.trf.records import Records

# What follows this mark is a line of a regulations file.
MARK = "### tiewise "
# A round and the players whose colour in it is unknown follow this one, as in `3: 1 2 7 9`.
PLACEHOLDER_MARK = "### placeholder colours in round "


def carried_text(records: Records) -> str:
    """The regulations in the comments, as TOML."""
    marked = (line.text for line in records.lines("###") if line.text.startswith(MARK))
    return "\n".join(text.removeprefix(MARK) for text in marked)


def without_placeholder_colours(records: Records, players: list[Participant]) -> list[Participant]:
    """The players without the colours that an export made up, since a TRF must have some."""
    unknown = set()
    for line in records.lines("###"):
        if line.text.startswith(PLACEHOLDER_MARK):
            round_number, _, numbers = line.text.removeprefix(PLACEHOLDER_MARK).partition(":")
            unknown |= {(whole(number), whole(round_number)) for number in numbers.split()}
    if not unknown:
        return players
    read = []
    for player in players:
        rounds = [
            result._replace(colour=None) if (player.number, round_number) in unknown else result
            for round_number, result in enumerate(player.rounds, 1)
        ]
        read.append(player._replace(rounds=rounds))
    return read
