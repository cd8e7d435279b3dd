"""Recognises links to Chess-Results as people paste them, and makes the addresses of its pages.

Fetching is in `chess_results`, since that needs an HTTP client.
"""

from __future__ import annotations

import re
from enum import IntEnum

SITE = "chess-results.com"
_LINK = re.compile(r"\s*(https?://|(\w+\.)?chess-results\.com/)", re.IGNORECASE)
_LINK_IN_TEXT = re.compile(
    r"(?<![\w./@-])(?:https?://)?(?:\w+\.)?chess-results\.com/[\w.?&=%+/-]*\w", re.IGNORECASE | re.ASCII
)
_EVENT = re.compile(r"/tnr([0-9]{1,9})\.aspx|[?&]tn[ro]=([0-9]{1,9})", re.IGNORECASE)
# A table may name its own page too, but it is longer than a shared message.
_MESSAGE_LINES, _MESSAGE_CHARACTERS = 3, 1000
# The site shows so many rows of a longer table, unless it is asked for all.
FIRST_PAGE_ROWS = 150


class EventView(IntEnum):
    """The pages of an event, by the site's own numbers."""

    START_LIST = 0
    PAIRINGS = 2
    CROSSTABLE = 5
    NOT_PAIRED = 40
    TEAM_CROSSTABLE = 63


def link_in(text: str) -> str | None:
    """A link alone, or a Chess-Results link inside a line or two of text, as a phone shares it."""
    if len(text) > _MESSAGE_CHARACTERS:
        return None
    if _LINK.match(text) and len(text.split()) == 1:
        return text.strip()
    lines = [line for line in text.splitlines() if line.strip()]
    match = _LINK_IN_TEXT.search(text) if len(lines) <= _MESSAGE_LINES else None
    return match[0] if match else None


def event_in(link: str) -> int | None:
    """The event's number on the site."""
    match = _EVENT.search(link)
    return int(match[1] or match[2]) if match else None


def page_address(event: int, view: EventView, host: str = SITE) -> str:
    """The address of one view: in English, with every row and with the event's details."""
    return f"https://{host}/tnr{event}.aspx?lan=1&art={view}&turdet=YES&zeilen=99999"


def games_address(event: int, *, is_of_teams: bool) -> str:
    """The address of the page that has all of an event's games."""
    return page_address(event, EventView.TEAM_CROSSTABLE if is_of_teams else EventView.CROSSTABLE)
