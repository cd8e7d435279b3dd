"""The glossary of tie-breaks and terms."""

from __future__ import annotations

from tiewise.render.glossary import entries, entry_section, term_section, terms_of
from tiewise.render.media.blocks import Paragraph, Section, sentence
from tiewise.web.visit import Reply, Visit


def glossary_page(visit: Visit) -> Reply:
    """Every entry. In the address, `term` opens one, and `find` shows only those that have its words."""
    tiebreaks = entries(visit.lang, rules=visit.get("rules") or None)
    sections = {term.value: term_section(term) for term in terms_of(visit.get("rules"))}
    sections |= {entry.tiebreak.code: entry_section(entry, full=True) for entry in tiebreaks}
    opened = sections.pop(visit.get("term"), None)
    ordered = [opened._replace(important=True), *sections.values()] if opened else list(sections.values())
    words = visit.get("find").casefold().split()
    texts = [_text_of(section, visit.lang) for section in ordered]
    shown = [all(word in text for word in words) for text in texts]
    return visit.page(
        "glossary.html", entries=list(zip(ordered, texts, shown, strict=True)), is_empty=not any(shown)
    )


def _text_of(section: Section, lang: str) -> str:
    """What a search goes by: the name, the code and the meaning."""
    meaning = next(block.text for block in section.blocks if isinstance(block, Paragraph))
    return " ".join(sentence(text, lang) for text in (section.title, section.value, meaning)).casefold()
