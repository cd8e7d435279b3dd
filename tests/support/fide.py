"""The tournaments of Mario Held's *Exercises in Tie-Breaking* (FIDE Technical Commission, March 2024).

He credits the team tournament to Roberto Ricca.
"""

from tests.support.events import from_cells
from tests.support.team_events import TeamEvent

_SWISS = """
    9w1 13b= 2w= 15b1 4w=
    10b1 7w1 1b= 16w1 3b=
    11w= 6b1 8w1 4b= 2w=
    12b1 H 13w1 3w= 1b=
    13w0 15b0 11w1 7b= 10w1
    14b0 3w0 U 10w1 8b1
    15w1 2b0 16b0 5w= 11b0
    16b= 14w1 3b0 13w1 6w0
    1b0 10w0 H 11b- U
    2w0 9b1 15w0 6b0 5b0
    3b= 16w0 5b0 9w+ 7w1
    4w0 U 14b+ Z Z
    5b1 1w= 4b0 8b0 14w0
    6w1 8b0 12w- Z 13b1
    7b0 5w1 10b1 1w0 16b0
    8w= 11b1 7w1 2b0 15w1
"""
_ROUNDS_5_TO_9 = """
    4w= 6b= 3b= 16w= 8b1
    3b1 4w= 6w0 15b= 5w=
    2w0 16b1 1w= 14w1 10b1
    1b= 2b= 16w= 6b= 15w1
    10w1 14b0 9b1 8w0 2b=
    8b1 1w= 2b1 4w= 16b1
    11b0 10b0 13w1 9w1 14b1
    6w0 11b= 15w= 5b1 1w0
    U 13b1 5w0 7b0 12w=
    5b0 7w1 12b1 11w1 3w0
    7w1 8w= 14b0 10b0 13w=
    Z 15b0 10w0 13b= 9b=
    14w0 9w0 7b0 12w= 11b=
    13b1 5w1 11w1 3b0 7w0
    16b0 12w1 8b= 2w= 4b0
    15w1 3w0 4b= 1b= 6w0
"""
_ROUND_ROBIN = """
    6w= 2w1 3b1 4w0 5b1
    5w1 1b0 6w1 3w= 4b1
    4w1 5b1 1w0 2b= 6w1
    3b0 6b0 5w= 1b1 2w0
    2b0 3w0 4b= 6b+ 1w0
    1b= 4w1 2b0 5w- 3b0
"""
# A line for each round: White, Black and White's boards, or a team and its bye.
_MATCHES = """
    1 8 1=10, 9 2 0001, 3 10 101=, 11 4 1000, 5 12 1111, 13 6 10==, 7 14 =1=0
    4 1 011=, 2 3 1111, 6 5 00==, 8 7 ====, 12 9 0000, 10 11 =100, 14 13 0=01
    1 7 1101, 5 2 1111, 3 9 0111, 13 4 0100, 8 6 1000, 12 10 001=, 11 14 1==0
    2 1 010=, 6 3 01=0, 4 5 11=1, 7 10 101=, 12 8 0=00, 9 14 1110, 13 11 11=0
    1 5 1=00, 2 13 ==11, 3 4 1==1, 11 6 001=, 9 7 1==0, 10 8 1=0=, 12 U, 14 H
    6 1 ----, 4 2 100=, 5 3 0=00, 7 13 1100, 8 9 01==, 14 10 0010, 11 12 =01=
    3 1 00=1, 10 2 00==, 9 4 010=, 13 5 0=00, 6 12 ==1=, 8 11 =1=1, 7 Z, 14 U
"""
_DETAILS = {"ratings": {number: 2250 - 50 * number for number in range(1, 17)}}


def swiss():
    return from_cells(_SWISS, **_DETAILS)


def nine_round_swiss():
    pairs = zip(_SWISS.strip().splitlines(), _ROUNDS_5_TO_9.strip().splitlines(), strict=True)
    return from_cells("\n".join(early.rpartition(" ")[0] + " " + late for early, late in pairs), **_DETAILS)


def round_robin():
    return from_cells(_ROUND_ROBIN, round_robin=True, **_DETAILS)


def team_swiss(**details):
    event = TeamEvent(14, 4, **details)
    for line in _MATCHES.strip().splitlines():
        for *teams, result in map(str.split, line.split(",")):
            (event.play if len(teams) == 2 else event.bye)(*map(int, teams), result)
    return event
