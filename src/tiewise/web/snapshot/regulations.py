"""Regulations for a snapshot, which has no years of birth."""

from __future__ import annotations

from tiewise.analysis.categories import Register
from tiewise.model.regulations import Regulations
from tiewise.readers.regulations import regulations_from, toml_document
from tiewise.readers.regulations.checks import as_list
from tiewise.web.form.document import as_toml, with_plain_keys


def with_age_groups_listed(text: str, register: Register) -> str:
    """Each category by age names its members. Those who could not be classed stay so, for the same lack."""
    if not text:
        return ""
    document = with_plain_keys(toml_document(text))
    categories = regulations_from(document).categories
    for table, category in zip(as_list(document.get("category", [])), categories, strict=True):
        if category.born_from or category.born_to:
            membership = register.membership(category)
            table["also"] = sorted(membership.members)
            table["players"] = sorted([*membership.members, *membership.unclassed])
    return as_toml(document)


def headings_named_in(regulations: Regulations) -> list[str]:
    headings = [heading for category in regulations.categories for heading in category.column]
    return [*headings, regulations.clubs.by] if regulations.clubs and regulations.clubs.by else headings
