"""The form of settings under the standings. Codes are applied at once, and words are first shown as read."""

from __future__ import annotations

import re
from typing import cast

from tiewise.analysis.settings.options import Options
from tiewise.model import limits
from tiewise.readers.regulations import document_text, parse_regulations
from tiewise.rules.lists import is_codes
from tiewise.web.event_cache import regulations_text, tournament_of
from tiewise.web.form.preview import preview_of
from tiewise.web.visit import Form, Reply, Visit, redirect

# The fields that stand beside the list.
_OTHER_FIELDS = ("rules", "system", "round", "unrated")
# The pages under whose refusal the form may stand, and that it then leads back to.
_PAGE = r"/(audit|categories|prizes|clubs|boards|contenders|crosstable|(p|whatif|note)/[0-9]{1,9})"


def list_page(visit: Visit) -> Reply:
    """What a reload of the preview asks for. The text was posted, so there are only the standings to show."""
    return redirect(visit.event())


def submit(visit: Visit, form: Form) -> Reply:
    """Put the settings into the address, or show how the words are read.

    `list` is one that was chosen under such a preview. A file of regulations takes the place of the text.
    """
    others = {name: form.get(name).strip() for name in _OTHER_FIELDS}
    page = form.get("page") if re.fullmatch(_PAGE, form.get("page")) else ""
    text = (document_text(form.files[0]) if form.files else form.get("list") or form.get("tiebreaks")).strip()
    if len(text.split()) <= limits.LIST_LENGTH.most and is_codes(text):
        return redirect(visit.event(page, tiebreaks=text, **others))
    regulations = parse_regulations(regulations_text(visit))
    options = {
        "regulations": regulations,
        "rules": others["rules"] or None,
        "system": others["system"] or None,
    }
    preview = preview_of(text, tournament_of(visit), cast(Options, options))
    if form.get("list") and not preview.error:
        return redirect(visit.event(page, tiebreaks=preview.short_text, **others))
    return visit.page(
        "pasted_list.html",
        400 if preview.error else 200,
        preview=preview,
        text=text,
        hidden={"page": page, **others},
    )
