"""The glossary of tie-breaks and terms."""

from __future__ import annotations

from tiewise.render.glossary import Found, entries, entry_section, search, term_section, terms_of
from tiewise.web.visit import Reply, Visit


def glossary_page(visit: Visit) -> Reply:
    """Every entry, or those that `find` in the address finds. `term` opens one, and so does a sure find."""
    query, rules = visit.get("find"), visit.get("rules") or None
    if query:
        found = search(query, visit.lang, rules)
    else:
        found = Found(terms_of(rules), [], entries(visit.lang, rules=rules))
    sections = {entry.tiebreak.code: entry_section(entry, full=True) for entry in found.named}
    sections |= {term.value: term_section(term) for term in found.terms}
    sections |= {entry.tiebreak.code: entry_section(entry, full=True) for entry in found.similar}
    is_sure = len(found.named) == 1 or len(sections) == 1
    opened = sections.pop(next(iter(sections)) if is_sure else visit.get("term"), None)
    first = [opened._replace(important=True)] if opened else []
    return visit.page("glossary.html", entries=[*first, *sections.values()])
