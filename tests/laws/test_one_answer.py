"""The laws between the standings, the explanations and the audit, on every event and with every setting.

1. The rules and the list that an output names are those that it computed with.
2. What the audit reproduces or confirms, every other output shows.
3. A table that is confirmed with no options is no discrepancy under any list or system.
4. Whatever is set aside keeps a verdict from being complete, and the headline says so.
"""

import json
import re
from fractions import Fraction
from html import unescape

import pytest

import tiewise
from tests.laws.corpus import every_upload
from tests.laws.offers import cases_of
from tests.support.files import words
from tiewise.analysis.fit.columns import ReproducedColumn, UncheckedColumn
from tiewise.model.notices import NoticeKind
from tiewise.model.source import with_gaps_after_ties
from tiewise.render.audit.verdict import banner_line
from tiewise.render.report import report_html
from tiewise.render.standings.crosstable import Printout, printout_document
from tiewise.rules.applying import Applied
from tiewise.rules.field import Field
from tiewise.rules.registry import RULE_SETS

MOST_FOR_A_REPORT = 60
EXPLAINED = 4


@pytest.mark.sampled(every=43)
@every_upload
def test_the_laws_hold_under_every_setting_that_the_page_offers(upload):
    for plain, *others in cases_of(upload):
        for case in (plain, *others):
            standings, audit = case.standings, case.audit
            try:
                names_what_it_computed_with(standings)
                names_what_it_computed_with(audit.due, in_words=False)
                shows_what_the_audit_found(case, standings, audit)
                is_not_accused_by_a_list_or_system(case, audit, plain.audit)
                is_incomplete_if_anything_is_set_aside(audit)
            except AssertionError as error:
                error.add_note(f"in {case.tournament.name!r}, with {case.options}")
                raise


def data_of(result):
    return json.loads(tiewise.to_json(result))


def some_rows(standings):
    return standings.rows[:: max(1, len(standings) // EXPLAINED)]


def names_what_it_computed_with(standings, in_words=True):
    data = data_of(standings)
    if not standings.recomputed:
        assert (data["rules"], data["recomputed"]) == (None, False)
        assert not in_words or "as published" in words(standings)
        return
    named = RULE_SETS[data["rules"]].rules.choosing(**standings.settings.rules.value.departures())
    assert data["rule_changes"] == named.departures()
    assert data["tiebreaks"] == [each.code for each in standings.columns.values()]
    assert (data["system"] == "round-robin") == standings.settings.event.round_robin
    field, numbers = Field.of(standings.settings.event, named), [row.number for row in standings]
    for key, tiebreak in standings.columns.items():
        if tiebreak.orders_groups:
            continue
        as_named = Applied(field, tiebreak.under(None)).exact_values(numbers)
        if as_named != [row.values[key] for row in standings] and in_words:
            to_sign = " ".join(tiewise.to_text(standings, crosstable=True).split())
            outputs = (words(standings), words(tiewise.explain(standings, numbers[0])), to_sign)
            assert all(tiebreak.rules.label.text() in output for output in outputs), key


def shows_what_the_audit_found(case, standings, audit):
    """A user's own rules or system ask for other values, unless the audit confirms the table by them."""
    is_confirmed = audit.verdict == "confirmed" and not standings.corrected
    if is_confirmed or not case.options:
        for check in audit.columns:
            if isinstance(check.fit, ReproducedColumn) and not check.fit.tiebreak.orders_groups:
                shows_the_column(standings, check.fit, in_a_report=not case.options)
    if is_confirmed and audit.order_checked and "doubt.order_after_column" not in map(key_of, audit.doubts):
        published = with_gaps_after_ties(standings.published.places)
        if len(published) == len(standings):
            assert all(row.place <= published[row.number] <= row.last_place for row in standings)


def key_of(message):
    return message.key


def is_printed_as(value, printed, decimals):
    return abs(Fraction(value or 0) - printed) < Fraction(1, 10**decimals) + Fraction(1, 200)


def shows_the_column(standings, fit, in_a_report):
    column, code = fit.claim.column, fit.tiebreak.code
    if code not in standings.columns:
        # Only a stated list, or places that are shared before it, leave a column out.
        assert standings.settings.order.origin in ("option", "regulations", "source") or any(
            notice.key == "notice.columns_unused" for notice in standings.notices
        )
        return
    rows = [row for row in standings if row.number in column.values]
    assert all(is_printed_as(row.values[code], column.values[row.number], column.decimals) for row in rows), (
        code
    )
    for row in some_rows(standings):
        explanation = tiewise.explain(standings, row.number)
        assert (explanation.place, explanation.last_place) == (row.place, row.last_place)
        assert [each.value for each in explanation.tiebreaks if each.code == code][:1] == [row.values[code]]
    at = list(standings.columns).index(code) - len(standings.columns)
    by_name = {row.name: row.values[code] for row in standings}
    if len(by_name) == len(standings):
        (table,) = (each for each in printout_document(Printout(standings)) if hasattr(each, "rows"))
        for row in table.rows[: len(standings)]:
            assert (row.cells[at - 1].text or 0) == (by_name[row.cells[1].text] or 0)
    if in_a_report and len(standings) <= MOST_FOR_A_REPORT:
        report = report_html(standings, "en")
        for row in rows:
            line = re.search(f'<tr id="r{row.number}".*?</tr>', report, re.DOTALL)[0]
            cell = re.sub("<[^>]*>", " ", re.findall(r'<td class="v.*?</td>', line, re.DOTALL)[at])
            shown = unescape(cell).split()[0].replace("–", "0")
            assert is_printed_as(shown, column.values[row.number], column.decimals), code


def is_not_accused_by_a_list_or_system(case, audit, without_options):
    """A list may still bring to light a wrong value in a column that could not be identified without it."""
    if without_options.verdict == "confirmed" and case.options.keys() & {"tiebreaks", "system"}:
        unchecked = {each.header for each in without_options.columns if isinstance(each.fit, UncheckedColumn)}
        assert audit.verdict != "discrepancy" or unchecked & {each.column for each in audit.findings}


def is_incomplete_if_anything_is_set_aside(audit):
    source = audit.standings.tournament.source
    recomputed = [each for each in audit.columns if each.fit and not isinstance(each.fit, UncheckedColumn)]
    unread = any(notice.kind in (NoticeKind.UNREAD, NoticeKind.TABLES) for notice in source.notices)
    if unread or len(recomputed) < len(source.published.columns):
        assert not audit.complete
    if not audit.complete:
        assert re.search(
            "could not be checked|were not checked|Not all of it|As far as was checked",
            banner_line(audit).text(),
        )
    if source.reading and len(source.reading.tables) > 1:
        assert (
            f"tournament {source.reading.table} of {len(source.reading.tables)}" in banner_line(audit).text()
        )
