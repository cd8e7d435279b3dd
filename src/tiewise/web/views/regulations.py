"""The regulations form. The uploader's are stored with the event, and a visitor's go into the address."""

from __future__ import annotations

from enum import auto
from itertools import count

from tiewise.analysis.clubs import clubs
from tiewise.analysis.standings import Standings, rank
from tiewise.model import limits
from tiewise.model.enums import Word
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.regulations import Ending, Regulations
from tiewise.readers.regulations import document_text, parse_regulations, regulations_from, toml_document
from tiewise.readers.text import decode, is_a_pdf
from tiewise.rules.lists import is_codes
from tiewise.web.addresses import packed
from tiewise.web.event_cache import check_age_limits, reading_of, regulations_text, tournament_of
from tiewise.web.form.checks import Errors, checked
from tiewise.web.form.document import (
    REST,
    Document,
    FormEntry,
    Texts,
    as_toml,
    document_of,
    entries_in,
    texts_of,
)
from tiewise.web.form.fields import PARTS, RepeatedSection
from tiewise.web.form.preview import Preview, preview_of
from tiewise.web.views.downloads import attachment, file_name
from tiewise.web.visit import Form, Reply, Visit, redirect
from tiewise.wording import Message

# The settings of an address that the form takes over.
_IN_THE_ADDRESS = ("tiebreaks", "rules", "system", "unrated")
# Proxies commonly refuse a longer address.
_LONGEST_CODE = 6_000
# Where an error stands that belongs to no field: at the form's top, or by the file to load.
_TOP, _FILE = "form", "file"


class _Action(Word):
    """What the button that sent the form asks for."""

    SAVE = auto()
    DOWNLOAD = auto()
    LOAD = auto()


def regulations_page(visit: Visit) -> Reply:
    """The form, filled with the regulations in force and the settings of the address."""
    texts = texts_of(toml_document(regulations_text(visit)))
    from_the_address = {name: visit.get(name) for name in _IN_THE_ADDRESS if visit.get(name)}
    return _form_page(visit, texts | from_the_address, {})


def submit(visit: Visit, form: Form) -> Reply:
    """Load a file into the form, or check the form and then save it or download it as a file.

    Without an action the form is only shown again: in another language, or with an entry more or less.
    A list in words is first shown as it was read, and the button that chooses it saves the form.
    """
    action, texts = form.get("action"), dict(form.fields)
    if is_chosen := bool(form.get("list")):
        action, texts = _Action.SAVE, _with_offers_taken(texts) | {"tiebreaks": form.get("list")}
    if action == _Action.LOAD:
        return _load_file(visit, form)
    if action not in (_Action.SAVE, _Action.DOWNLOAD):
        removed = form.get("remove") or None
        kept = {name: text for name, text in texts.items() if name.rpartition(".")[0] != removed}
        return _form_page(visit, kept, {}, unfolded=form.get("more"))
    to_save, errors = checked(tournament_of(visit), texts)
    if errors:
        return _form_page(visit, texts, errors)
    try:
        document = document_of(to_save)
        if action == _Action.SAVE and (preview := _preview(visit, document, is_chosen=is_chosen)):
            return _form_page(visit, texts, {}, preview=preview)
        standings = _standings_by(visit, regulations_from(document))
        text = as_toml(document)
        limits.REGULATIONS_BYTES.check(len(text.encode()))
        if action == _Action.SAVE:
            return _save(visit.without(*_IN_THE_ADDRESS, "regulations", "category"), text)
    except TiewiseError as error:
        return _form_page(visit, texts, {_field_of(error): error})
    name = file_name(visit, standings, Message("page.regulations"))
    return attachment(text.encode(), "application/toml", f"{name}.toml")


def _preview(visit: Visit, document: Document, *, is_chosen: bool) -> Preview | None:
    """How the list's words are read, unless it is in codes, or has been seen and leaves no doubt."""
    text = document.get("tiebreaks")
    if not isinstance(text, str) or is_codes(text):
        return None
    in_force = texts_of(toml_document(regulations_text(visit))).get("tiebreaks", "")
    preview = preview_of(text, tournament_of(visit), {"regulations": regulations_from(document)})
    return preview if preview.error or not (is_chosen or text.split() == in_force.split()) else None


def _with_offers_taken(texts: dict[str, str]) -> dict[str, str]:
    """The form's texts with the play-off and the lots that were ticked under a preview."""
    taken = {"ties.end": Ending.LOTS.value} if texts.get("offer_lots") else {}
    if texts.get("offer_playoff"):
        taken |= {f"playoff.0.{key}": texts.get(f"offer_{key}", "") for key in ("places", "after")}
    return texts | taken


def _form_page(
    visit: Visit, texts: Texts, errors: Errors, unfolded: str = "", preview: Preview | None = None
) -> Reply:
    """Show the form with these texts and errors. `unfolded` is the id of a part to open."""

    def entries_and_a_blank(section: RepeatedSection) -> list[FormEntry]:
        filled = list(entries_in(texts, section))
        unused = (FormEntry(section, f"{section.key}.{position}") for position in count())
        return [*filled, next(entry for entry in unused if entry not in filled)]

    return visit.page(
        "regulations.html",
        400 if errors or (preview and preview.error) else 200,
        parts=PARTS,
        texts=texts,
        errors=errors,
        entries_of=entries_and_a_blank,
        unfolded=unfolded,
        preview=preview,
        has_a_playoff=any(name.startswith("playoff.") and text.strip() for name, text in texts.items()),
        tournament=tournament_of(visit),
    )


def _load_file(visit: Visit, form: Form) -> Reply:
    """Fill the form from a regulations file, or its list from a PDF. Nothing is saved yet."""
    try:
        if not form.files:
            raise refusal("page.choose_a_file")
        if is_a_pdf(form.files[0]):
            text = document_text(form.files[0])
            preview = preview_of(
                text, tournament_of(visit), {"regulations": parse_regulations(regulations_text(visit))}
            )
            return _form_page(visit, {**form.fields, "tiebreaks": text}, {}, preview=preview)
        limits.REGULATIONS_BYTES.check(len(form.files[0]))
        texts = texts_of(toml_document(decode(form.files[0])))
    except TiewiseError as error:
        return _form_page(visit, form.fields, {_FILE: error})
    return _form_page(visit, texts, {}, unfolded=_FILE)


def _standings_by(visit: Visit, regulations: Regulations) -> Standings:
    """Rank the event and try its categories and clubs, so that unusable regulations are never saved."""
    check_age_limits(visit, regulations)
    standings = rank(tournament_of(visit), regulations=regulations)
    for category in regulations.categories:
        standings.categories.register.membership(category)
    if regulations.clubs:
        clubs(standings)
    return standings


def _field_of(error: TiewiseError) -> str:
    """The name of the field beside which a refusal of the whole regulations is shown."""
    if "line" in error.message.args:
        return REST
    return "tiebreaks" if error.key == "error.list_in_regulations" else _TOP


def _save(visit: Visit, text: str) -> Reply:
    """Store the uploader's regulations, or put a visitor's into the address, and show the standings."""
    if visit.upload and visit.is_owner:
        visit.store.set_regulations(visit.upload.id, reading_of(visit).table, text)
        return redirect(visit.event(saved=1))
    code = packed(text)
    if len(code) > _LONGEST_CODE:
        raise refusal("page.too_long_for_a_link")
    return redirect(visit.event(regulations=code))
