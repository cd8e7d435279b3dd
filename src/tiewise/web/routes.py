"""Every page, and the view that answers it, on the server and in the static site.

A view takes the visit, then the parts of its path after the upload, and for a POST the form.
"""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto
from importlib import import_module
from typing import NamedTuple

from tiewise.web.visit import Reply


class Queue(Enum):
    """A kind of work. The server gives each its own processes, so that none can crowd out another."""

    PAGES = auto()
    # Reading a file that has just been sent.
    UPLOADS = auto()
    # What-if, the contenders and the report.
    LONG = auto()


class Route(NamedTuple):
    """A method and a path, with their view. `{upload}` in the path stands for an upload's id."""

    method: str
    path: str
    # A module of `views` and a function in it, as `module:function`.
    view_name: str
    queue: Queue = Queue.PAGES
    # Whether the server gives the browser the token by which it owns its uploads.
    sets_owner_cookie: bool = False
    # Whether only the static site has the page.
    is_for_a_device: bool = False

    @property
    def view(self) -> Callable[..., Reply]:
        """The view itself. It is imported only now, so that a browser's first answer waits for no other."""
        module, _, function = self.view_name.partition(":")
        view: Callable[..., Reply] = getattr(import_module(f"tiewise.web.views.{module}"), function)
        return view


ROUTES = (
    Route("GET", "/", "uploads:start_page", sets_owner_cookie=True),
    Route("POST", "/", "uploads:accept", Queue.UPLOADS, sets_owner_cookie=True),
    Route("GET", "/calc", "calculator:calc_page"),
    Route("GET", "/glossary", "glossary:glossary_page"),
    Route("GET", "/t/{upload}", "standings:standings_page"),
    Route("GET", "/t/{upload}/p/{number:int}", "player:player_page"),
    Route("GET", "/t/{upload}/audit", "audit:audit_page"),
    Route("GET", "/t/{upload}/note/{number:int}", "audit:note_page"),
    Route("GET", "/t/{upload}/whatif/{number:int}", "whatif:whatif_page", Queue.LONG),
    Route("GET", "/t/{upload}/contenders", "contenders:contenders_page", Queue.LONG),
    Route("GET", "/t/{upload}/categories", "standings:categories_page"),
    Route("GET", "/t/{upload}/prizes", "prizes:prizes_page"),
    Route("GET", "/t/{upload}/clubs", "prizes:clubs_page"),
    Route("GET", "/t/{upload}/boards", "prizes:boards_page"),
    Route("GET", "/t/{upload}/all", "sections:overview_page"),
    Route("POST", "/t/{upload}/all", "sections:add_stage", Queue.UPLOADS),
    Route("GET", "/t/{upload}/all/clubs", "sections:clubs_page"),
    Route("GET", "/t/{upload}/all/regulations", "regulations:regulations_page"),
    Route("POST", "/t/{upload}/all/regulations", "regulations:submit"),
    Route("GET", "/t/{upload}/all/{subject}.{kind}", "sections:download", Queue.LONG),
    Route("GET", "/t/{upload}/series", "sections:series_page"),
    Route("POST", "/t/{upload}/series", "sections:join_names"),
    Route("GET", "/t/{upload}/crosstable", "standings:crosstable_page"),
    Route("GET", "/t/{upload}/list", "pasted_list:list_page"),
    Route("POST", "/t/{upload}/list", "pasted_list:submit"),
    Route("GET", "/t/{upload}/regulations", "regulations:regulations_page"),
    Route("POST", "/t/{upload}/regulations", "regulations:submit"),
    Route("GET", "/t/{upload}/reading", "reading:reading_page"),
    Route("POST", "/t/{upload}/add", "reading:add_companions", Queue.UPLOADS, sets_owner_cookie=True),
    Route("GET", "/t/{upload}/cells", "reading:reading_page"),
    Route("POST", "/t/{upload}/cells", "cells:explain_cells", Queue.UPLOADS),
    Route("POST", "/t/{upload}/refresh", "reading:refresh", Queue.UPLOADS),
    Route("GET", "/t/{upload}/delete", "uploads:deletion_page"),
    Route("POST", "/t/{upload}/delete", "uploads:delete"),
    Route("GET", "/t/{upload}/share", "sharing:share_page", is_for_a_device=True),
    Route("GET", "/s/{code}", "sharing:open_link", is_for_a_device=True),
    Route("GET", "/t/{upload}/report.html", "downloads:report", Queue.LONG),
    Route("GET", "/t/{upload}/{subject}.{kind}", "downloads:download"),
)
