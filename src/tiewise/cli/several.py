"""The commands on several tournaments at once: the sections of an event, or the stages of a series."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator

import tiewise
from tiewise.analysis.combined.sections import audits_of_each, name_of, prizes_of_each, standings_of_each
from tiewise.analysis.players import find_player
from tiewise.cli.output import print_document, write_result
from tiewise.cli.sources import settings_of
from tiewise.model.errors import refusal
from tiewise.model.notices import cautions_among
from tiewise.model.tournament import Tournament
from tiewise.render.media.formats import Format
from tiewise.render.series.data import series_remarks
from tiewise.render.series.document import series_top_blocks, series_top_lines
from tiewise.render.series.working import player_blocks
from tiewise.wording import Message


def standings(options: Namespace, sections: list[Tournament]) -> None:
    ranked = standings_of_each(sections, settings_of(options))
    remarks = _cautions(sections, [each.notices for each in ranked])
    write_result(options, ranked, remarks, crosstable=options.crosstable, birth_years=options.birth_years)


def prizes(options: Namespace, sections: list[Tournament]) -> None:
    lists = prizes_of_each(standings_of_each(sections, settings_of(options)))
    with_prizes = [each.standings.tournament for each in lists]
    write_result(options, lists, _cautions(with_prizes, [each.notices for each in lists]))


def audits(options: Namespace, sections: list[Tournament]) -> list[tiewise.Audit]:
    if options.note:
        raise refusal("error.note_of_several")
    checked = audits_of_each(sections, settings_of(options))
    write_result(options, checked)
    return checked


def series(options: Namespace, stages: list[Tournament]) -> None:
    result = tiewise.series(stages, **settings_of(options))
    if options.player and options.format is not Format.TEXT:
        raise refusal("error.player_as_text")
    if options.player:
        number = find_player(result.ranking, options.player).number
        row = next((row for row in result if row.number == number), None)
        if row is None:
            raise refusal(
                "error.not_in_category", name=result.ranking.by_number[number], category=result.category
            )
        return print_document(options, [*series_top_blocks(result), *player_blocks(result, row)])
    return write_result(options, result, [*series_top_lines(result), *series_remarks(result)])


def _cautions(sections: list[Tournament], notices: list[list[tiewise.Notice]]) -> Iterator[Message]:
    for position, (section, own) in enumerate(zip(sections, notices, strict=True)):
        for notice in cautions_among(own):
            yield Message("page.entry", entry=name_of(section, position), name=notice)
