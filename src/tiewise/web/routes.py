"""Every page, and the view that answers it, on the server and in the static site.

A view takes the visit, then the parts of its path after the upload, and for a POST the form.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from tiewise.web.queues import Queue
from tiewise.web.views import (
    awards,
    calculator,
    downloads,
    glossary,
    participants,
    regulations,
    sharing,
    source,
    standings,
    uploads,
    whatif,
)
from tiewise.web.visit import Reply


class Route(NamedTuple):
    method: str
    path: str
    view: Callable[..., Reply]
    queue: Queue = Queue.PAGES
    makes_an_owner: bool = False
    # Only the static site has it.
    is_for_a_device: bool = False


ROUTES = (
    Route("GET", "/", uploads.start_page, makes_an_owner=True),
    Route("POST", "/", uploads.accept, Queue.UPLOADS, makes_an_owner=True),
    Route("GET", "/calc", calculator.calc_page),
    Route("GET", "/glossary", glossary.glossary_page),
    Route("GET", "/t/{upload}", standings.standings_page),
    Route("GET", "/t/{upload}/p/{number:int}", participants.player_page),
    Route("GET", "/t/{upload}/audit", participants.audit_page),
    Route("GET", "/t/{upload}/note/{number:int}", participants.note_page),
    Route("GET", "/t/{upload}/whatif/{number:int}", whatif.whatif_page, Queue.LONG),
    Route("GET", "/t/{upload}/categories", awards.categories_page),
    Route("GET", "/t/{upload}/prizes", awards.prizes_page),
    Route("GET", "/t/{upload}/clubs", awards.clubs_page),
    Route("GET", "/t/{upload}/crosstable", awards.crosstable_page),
    Route("GET", "/t/{upload}/regulations", regulations.regulations_page),
    Route("POST", "/t/{upload}/regulations", regulations.submit),
    Route("GET", "/t/{upload}/reading", source.reading_page),
    Route("POST", "/t/{upload}/add", source.add_companions, Queue.UPLOADS, makes_an_owner=True),
    Route("POST", "/t/{upload}/refresh", source.refresh, Queue.UPLOADS),
    Route("GET", "/t/{upload}/delete", uploads.deletion_page),
    Route("POST", "/t/{upload}/delete", uploads.delete),
    Route("GET", "/t/{upload}/share", sharing.share_page, is_for_a_device=True),
    Route("GET", "/s/{code}", sharing.open_link, is_for_a_device=True),
    Route("GET", "/t/{upload}/report.html", downloads.report, Queue.LONG),
    Route("GET", "/t/{upload}/{subject}.{kind}", downloads.download),
)
