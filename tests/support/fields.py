"""Events that have the scores a test asks for, without any games to speak of."""

from tiewise import Outcome, Participant, RoundResult, Tournament


def with_scores(*scores, **details):
    """Numbered in the given order, which `TPN` keeps. Each detail is a value for every participant.

    The points come from byes, but for one game lost by both of the first two.
    """
    participants = []
    for number, score in enumerate(scores, 1):
        first = RoundResult(Outcome.LOSS, 3 - number, points=score) if number < 3 else None
        own = {name: values[number - 1] for name, values in details.items()}
        rounds = [first or RoundResult(Outcome.FULL_BYE, points=score)]
        participants.append(Participant(number, f"Player {number}", rounds, **own))
    return Tournament(participants, system="swiss", tiebreaks=["TPN"])
