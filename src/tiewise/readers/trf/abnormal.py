"""Record 299: results worth other points than usual, penalties and bonuses."""

from __future__ import annotations

from collections.abc import Sequence

from tiewise.model import limits
from tiewise.model.notices import NoticeKind, info
from tiewise.model.participant import Adjustment, Participant
from tiewise.model.results import ABSENT, Outcome
from tiewise.readers.trf.records import Line, Records

_KINDS = {
    "W": Outcome.WIN,
    "D": Outcome.DRAW,
    "L": Outcome.LOSS,
    **{code: Outcome(code) for code in "FHZU+-"},
}
FINAL_STANDINGS = 999


def revalue(
    records: Records, participants: Sequence[Participant], *, teams: bool = False
) -> list[Participant]:
    """The participants with every record 299 applied."""
    revalued = list(participants)
    lines = records.lines("299")
    limits.RESULTS.check(len(lines) * len(participants))
    # A line for everybody gives way to one that names a round or a participant.
    for line in sorted(lines, key=lambda line: len(line.text[19:].split())):
        kind = line.columns(5, 5).upper()
        if kind and kind not in _KINDS:
            records.complain(line, "kind", kind)
            continue
        change, numbers = _fields(records, line, teams=teams)
        for unknown in numbers - {participant.number for participant in participants}:
            records.complain(line, "participant", str(unknown))
        for at, participant in enumerate(revalued):
            if participant.number in numbers or not numbers:
                revalued[at] = _apply(participant, _KINDS.get(kind), change, named=bool(numbers), teams=teams)
    if lines:
        records.notices.append(
            info(NoticeKind.READING, "notice.abnormal_points", lines=[line.number for line in lines[:20]])
        )
    return revalued


def _fields(records: Records, line: Line, *, teams: bool) -> tuple[Adjustment, set[int]]:
    """A record's points and round, and the numbers of those whom it is for; none if it is for everybody."""
    words = line.text[5:].split()
    if not line.columns(6, 11):
        words.insert(0, "0")  # individuals have no match points
    match_points, points = (records.amount(line, word) or 0 for word in [*words, "", ""][:2])
    rest = words[2:] if line.columns(17, 22)[1:] or not line.columns(23, 27) else ["0", *words[2:]]
    round_number, *numbers = [records.whole(line, word, "number") for word in rest] or [0]
    since = None if round_number == FINAL_STANDINGS else round_number
    change = Adjustment(match_points, since, points) if teams else Adjustment(points, since)
    return change, set(numbers) - {0}


def _apply(
    participant: Participant, kind: Outcome | None, change: Adjustment, *, named: bool, teams: bool
) -> Participant:
    """A penalty or bonus if there is no `kind`; otherwise new points for the rounds that the record means."""
    if kind is None:
        return participant._replace(adjustments=(*participant.adjustments, change))
    rounds = [
        *participant.rounds,
        *[ABSENT] * (min(change.round or 0, limits.ROUNDS.most) - len(participant.rounds)),
    ]
    for index, result in enumerate(rounds):
        in_round = index + 1 == change.round
        if (in_round and named) or (result.outcome == kind and (in_round or not change.round)):
            rounds[index] = result._replace(
                points=change.points, game_points=change.game_points if teams else None
            )
    return participant._replace(rounds=rounds)
