"""The other pages of a generated event: its ranking without games, and the pairings of its rounds."""

from tests.support.peer import published_columns

_RESULTS = {"1": "1-0", "=": "½-½", "0": "0-1", "+": "+/-", "-": "-/+"}
_BYES = {"U": ("1", "bye"), "F": ("1", "not paired"), "H": ("½", "not paired"), "Z": ("0", "not paired")}


def ranking_rows(event, columns, places):
    rows = [["Rk.", "SNo", "Name", "Rtg", "Pts.", *columns]]
    for number in sorted(places, key=lambda number: (places[number], number)):
        values = [f"{float(column[number] or 0):g}" for column in columns.values()]
        name, rating = event.name(number), event.ratings.get(number, 0)
        rows.append(
            [str(places[number]), str(number), name, str(rating), f"{event.points(number):g}", *values]
        )
    return rows


def ranking_text(event, columns, places):
    return "\n".join(map("\t".join, ranking_rows(event, columns, places))) + "\n"


def ranking_of(event, codes, *, named=False):
    """The ranking that gacrux gives, with its columns headed TB1 and so on, or by their codes."""
    columns, places = published_columns(event, codes)
    return ranking_text(event, dict(zip(codes, columns.values(), strict=True)) if named else columns, places)


def pairings_rows(event, round_number):
    """One round as Chess-Results lists it."""
    rows = [["Bo.", "No.", "White", "Result", "Black", "No."]]
    for number, rounds in event.rounds.items():
        opponent, colour, code = rounds[round_number - 1]
        if not opponent:
            rows.append([len(rows), number, event.name(number), *_BYES[code], ""])
        elif colour == "w":
            theirs = event.rounds[opponent][round_number - 1][2]
            result = "-/-" if code == theirs == "-" else _RESULTS[code]
            rows.append([len(rows), number, event.name(number), result, event.name(opponent), opponent])
    return rows
