"""Players in the form's fields. Each is shown and saved by number and name, as in `#7 Orlova Vera`.

A number alone would mean another child in next week's event, and a part of a name may come to mean two.
"""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any

from tiewise.analysis.players import find_among_all, number_and_name
from tiewise.analysis.settings.rulings import pair_in
from tiewise.model.errors import TiewiseError
from tiewise.model.tournament import Tournament
from tiewise.web.form.document import Texts, filled_fields
from tiewise.web.form.fields import FormField
from tiewise.web.form.syntax import GAME, ORDER, PLAYER, PLAYERS

# A longer list, such as a whole age group, keeps its numbers.
_MOST_NAMED = 30


def with_names(tournament: Tournament, texts: Texts) -> dict[str, str]:
    """The form's texts with the players spelt out, in each field where they can all be found."""
    named = dict(texts)
    for name, field in filled_fields(texts):
        with suppress(TiewiseError):
            named[name] = players_in(tournament, field, texts[name].strip())
    return named


def players_in(tournament: Tournament, field: FormField, text: str) -> str:
    """A field's text with its players spelt out. Refuses one who is not in the event."""

    def spelt_out(players: Any) -> Any:
        if isinstance(players, list):
            return list(map(spelt_out, players))
        return number_and_name(find_among_all(tournament, players))

    if field.syntax is GAME:
        _, at, round_number = text.partition("@")
        return " - ".join(spelt_out(list(pair_in(tournament, text)))) + at + round_number
    if field.syntax not in (PLAYER, PLAYERS, ORDER):
        return text
    text = _without_commas_in_names(tournament, text)
    players = spelt_out(field.syntax.read(text))
    return text if isinstance(players, list) and len(players) > _MOST_NAMED else field.syntax.write(players)


def _without_commas_in_names(tournament: Tournament, text: str) -> str:
    """Take the comma out of `Lebedev, Leo` if a player has that name, so that it is read as one."""
    for participant in tournament.participants:
        words = participant.name.replace(",", " ").split()
        if len(words) > 1 and words[0].casefold() in text.casefold():
            name = "[, ]+".join(map(re.escape, words))
            text = re.sub(rf"(?i)(?<!\w){name}(?!\w)", lambda found: found[0].replace(",", " "), text)
    return " ".join(filter(None, text.split(" ")))
