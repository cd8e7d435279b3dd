"""An event's tables and its report, as files that are named for it."""

from __future__ import annotations

import re
from urllib.parse import quote

from tiewise.analysis.prizes.prize_list import prizes
from tiewise.analysis.standings import Standings
from tiewise.render.media.formats import MEDIA_TYPES, TABLE_FORMATS, Format
from tiewise.render.report import report_html
from tiewise.render.results import Result, to_bytes
from tiewise.render.standings.heading import event_name
from tiewise.web.errors import NotFoundError
from tiewise.web.event_cache import published_audit, standings_of
from tiewise.web.views.prizes import boards_of, clubs_of
from tiewise.web.views.standings import shows_birth_years
from tiewise.web.visit import Reply, Visit
from tiewise.wording import Message

# What can be downloaded, with the key of its word in the file's name.
SUBJECTS = {
    "standings": "sheet.standings",
    "crosstable": "page.crosstable",
    "prizes": "sheet.prizes",
    "clubs": "sheet.clubs",
}
_OF_ONE_TABLE = SUBJECTS | {"boards": "sheet.boards"}
_LONGEST_NAME = 80


def download(visit: Visit, subject: str, kind: str) -> Reply:
    """One table as a file, such as `prizes.xlsx`. Only the standings can be of a category.

    There is no TRF, which would repeat the upload's own lines with its birth dates.
    """
    if subject not in _OF_ONE_TABLE or kind not in TABLE_FORMATS:
        raise NotFoundError(Message("error.not_found"))
    if subject != "standings":
        visit = visit.without("category")
    standings = standings_of(visit)
    result: Result = standings
    if subject == "prizes":
        result = prizes(standings)
    elif subject == "clubs":
        result = clubs_of(visit)
    elif subject == "boards":
        result = boards_of(visit)
    is_to_sign = subject == "crosstable"
    body = to_bytes(
        result,
        kind,
        visit.lang,
        crosstable=is_to_sign and standings.recomputed,
        birth_years=is_to_sign and shows_birth_years(visit),
    )
    name = _name_for(visit, standings, Message(_OF_ONE_TABLE[subject]))
    return attachment(visit, body, MEDIA_TYPES[Format(kind)], f"{name}.{kind}")


def report(visit: Visit) -> Reply:
    """The whole event as one HTML file."""
    standings = standings_of(visit)
    name = _name_for(visit, standings, Message("page.report"))
    html = report_html(standings, visit.lang, audit=published_audit(visit))
    return attachment(visit, html.encode(), MEDIA_TYPES[Format.HTML], f"{name}.html")


def file_name(event: str, *words: str | None) -> str:
    """A file's name without its extension: the event's, and then the words that are not empty."""
    return " - ".join(filter(None, (event[:_LONGEST_NAME], *words)))


def _name_for(visit: Visit, standings: Standings, subject: Message) -> str:
    """The name of one table's file: the event, any category, and the subject.

    It also marks a visitor's own results or settings, for which a CSV has no other room.
    """
    mark = Message("premise.file_name").text(visit.lang) if visit.has_results or visit.has_options else None
    return file_name(event_name(standings), standings.category, subject.text(visit.lang), mark)


def attachment(visit: Visit, body: bytes, media_type: str, name: str) -> Reply:
    """A reply that the browser saves, under a name that is made safe. A server also gives it in ASCII."""
    name = " ".join(re.sub(r"[^\w .-]", " ", name).split()).lstrip(".")
    names = f"filename*=UTF-8''{quote(name)}"
    if not visit.is_on_device:
        from anyascii import anyascii  # its tables are no part of the static site's start

        in_ascii = re.sub(r"[^A-Za-z0-9 .-]", "", anyascii(name))
        names = f'filename="{in_ascii}"; {names}'
    return Reply(body, 200, media_type, {"Content-Disposition": f"attachment; {names}"})
