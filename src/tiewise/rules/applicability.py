"""Which entries of a list an event can use, and why the others are dropped."""

from __future__ import annotations

from tiewise.model.editions import LATEST
from tiewise.model.errors import refusal
from tiewise.model.results import UNPLAYED
from tiewise.rules.field import Field
from tiewise.rules.registry import ARTICLE_16, BUCHHOLZ_FAMILY, definition
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Message

_NEW_IN_2026 = ("STD", "TPN", "RTNG")


def usable(
    field: Field, tiebreaks: list[TieBreak], *, fide_rated: bool
) -> tuple[list[TieBreak], list[Message]]:
    kept, notices = [], []
    dropped: dict[str, list[str]] = {}
    for tiebreak in (for_event(field, tiebreak) for tiebreak in tiebreaks):
        reason = lack(field, tiebreak)
        # Art. 8 forbids it, and Art. 1 binds rated events only.
        forbidden = field.event.round_robin and field.under(tiebreak.rules).rules.edition == LATEST
        if tiebreak.name in BUCHHOLZ_FAMILY and forbidden and fide_rated:
            reason = "round_robin"
        if reason:
            dropped.setdefault(reason, []).append(tiebreak.code)
        else:
            kept.append(tiebreak)
    unrated = sum(not participant.rating for participant in field.event.tournament.participants)
    notices += [Message(f"dropped.{reason}", codes=codes, count=unrated) for reason, codes in dropped.items()]
    if not field.event.round_robin and any(tiebreak.name == "KS" for tiebreak in kept):
        notices.append(Message("notice.koya_in_swiss"))
    newer = [tiebreak.code for tiebreak in kept if tiebreak.name in _NEW_IN_2026]
    if newer and field.rules.edition not in (LATEST, "plain"):
        notices.append(Message("notice.newer_codes", codes=newer))
    return kept, notices


def for_event(field: Field, tiebreak: TieBreak) -> TieBreak:
    """Refuse a team code in an individual event, and give a team's SB its Article 13.2 name."""
    if field.score is None and (tiebreak.score or "teams" in definition(tiebreak).needs):
        raise refusal("error.code_teams", code=tiebreak.code)
    if field.score and tiebreak.name == "SB":
        return tiebreak._replace(name="EMMSB" if field.score == "MP" else "EGGSB")
    if tiebreak.name == "PTS" and tiebreak.score:
        return TieBreak("PTS" if tiebreak.score == field.score else "MPvGP")
    return tiebreak


def lack(field: Field, tiebreak: TieBreak) -> str | None:
    """What the source lacks for this tie-break, as the end of a `dropped.` key."""
    tournament = field.event.tournament
    needs = definition(tiebreak).needs
    if "ratings" in needs:
        return _rating_lack(field, tiebreak)
    if not tournament.provenance.rounds_known and tiebreak.given is None:
        if "rounds" in needs or tiebreak.fore:
            return "rounds"
        if tiebreak.name in ARTICLE_16 and _misses_unknown_rounds(field.under(tiebreak.rules)):
            return "unplayed"
    if "numbers" in needs and not tournament.provenance.numbers_known:
        return "numbers"
    games = (
        result for card in field.cards.values() for result in card.results if result.outcome not in UNPLAYED
    )
    if "colours" in needs and any(game.colour is None for game in games):
        return "colours"
    if "boards" in needs and any(not game.boards for game in games):
        return "boards"
    return None


def _rating_lack(field: Field, tiebreak: TieBreak) -> str | None:
    ratings = [participant.rating for participant in field.event.tournament.participants]
    if field.score:
        return "team_ratings"
    if not any(ratings):
        return "ratings"
    # Art. 10: with unrated players these tie-breaks go, unless there is a rule for them.
    return None if all(ratings) or field.event.unrated or tiebreak.unrated else "unrated"


def _misses_unknown_rounds(field: Field) -> bool:
    """Article 16 turns on when a round was missed, which a source without rounds cannot say."""
    if field.event.round_robin or field.rules.adjusted_score == "official":
        return False
    return any(card.unplayed or len(card.results) < field.event.rounds for card in field.cards.values())
