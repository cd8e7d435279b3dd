"""The settings that an event's own page offers, read from that page so that a new control is tried too."""

import re
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import pytest

import tiewise
from tests.support.device import Device
from tiewise.analysis.settings.options import SETTING_NAMES

# A larger event takes seconds to audit, so of the buttons that reorder its list only some are tried.
_MOST_FOR_EVERY_BUTTON = 60


@dataclass
class Case:
    """A tournament with one setting, or with none."""

    tournament: tiewise.Tournament
    options: dict

    @cached_property
    def standings(self):
        return tiewise.rank(self.tournament, **self.options)

    @cached_property
    def audit(self):
        return tiewise.audit(self.tournament, **self.options)


def cases_of(upload):
    """For each tournament of a file: the plain case first, and then one for each setting that it accepts."""
    plain_cases = list(filter(_can_be_ranked, (Case(each, {}) for each in upload.tournaments())))
    if not plain_cases:
        pytest.skip("it is refused")
    for plain in plain_cases:
        offered = _offered(upload, plain.tournament)
        if upload.regulations:
            offered.append({"regulations": upload.regulations})
        yield [plain, *filter(_can_be_ranked, (Case(plain.tournament, options) for options in offered))]


def _can_be_ranked(case):
    try:
        return case.standings is not None
    except tiewise.TiewiseError:
        return False


def _offered(upload, tournament):
    device, table = Device(), tournament.source.reading.table if tournament.source.reading else 1
    address = device.post("/", [upload.content()], table=str(table)).address.partition("?")[0]
    page = device.get(f"{address}?table={table}").text
    links = [dict(parse_qsl(urlsplit(unescape(href)).query)) for href in re.findall(r'href="([^"]*)"', page)]
    linked = list(dict.fromkeys(item for link in links for item in link.items() if item[0] in SETTING_NAMES))
    if len(tournament.participants) > _MOST_FOR_EVERY_BUTTON:
        linked = [*linked[:-4:4], *linked[-4:]]
    chosen = [
        (name, value)
        for name, choices in re.findall(r'<select[^>]* name="(\w+)"(.*?)</select>', page, re.DOTALL)
        for value in re.findall(r'<option value="([^"]+)"', choices)
        if name in SETTING_NAMES
    ]
    if tournament.is_ranking:
        # Its page has a field for the list, and no buttons.
        linked += [("tiebreaks", typed) for typed in ("BH BH/C1 SB", "DE BH/C1 BH", "WIN SB")]
    assert linked and chosen, "the page offers no settings"
    return [{name: value} for name, value in (*linked, *chosen, ("unrated", 1400))]
