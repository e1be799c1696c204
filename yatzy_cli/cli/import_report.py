"""What an import says that it will do, would do, or has done."""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.base.messages import Command, Text, remedy
from yatzy_cli.club.exchange.importing import ImportReport
from yatzy_cli.core.game.summary import Summary

_FIRST_GAMES = 5
_MOST_NAMES = 12


def new_players_line(names: Sequence[str], *, all_of_them: bool) -> str:
    shown = listed(names, most=len(names) if all_of_them else _MOST_NAMES)
    return plural("New player: {names}.", "New players: {names}.", len(names), names=shown)


def _game_line(game: Summary) -> str:
    results = ", ".join(f"{result.player.name} {result.total}" for result in game.results)
    return f"{day(game.date):<10}  {results}"


def _indented(heading: str, lines: Sequence[str]) -> list[str]:
    return [heading, *(f"  {line}" for line in lines)] if lines else []


def _counts(report: ImportReport) -> list[str]:
    unfinished = sum(not game.finished for game in report.arrivals)
    counts = [
        (
            unfinished,
            plural(
                "{count} of them is not finished, and counts in no standings.",
                "{count} of them are not finished, and count in no standings.",
                unfinished,
            ),
        ),
        (
            report.duplicates,
            plural("{count} game was here already.", "{count} games were here already.", report.duplicates),
        ),
        (
            report.copies,
            plural("{count} game is a copy of another.", "{count} games are copies of others.", report.copies),
        ),
        (
            report.invalid,
            plural(
                "{count} game with problems is left out.", "{count} games with problems are left out.", report.invalid
            ),
        ),
    ]
    return [text for count, text in counts if count]


def _joined(report: ImportReport) -> list[str]:
    lines = []
    if names := report.joined_players:
        lines.append(_("Players: {names}", names=listed(names, len(names))))
    if names := report.joined_leagues:
        lines.append(_("Leagues: {names}", names=listed(names, len(names))))
    return _indented(_("These have the same names in both stores, and are taken to be the same:"), lines)


def _changes_to_come(report: ImportReport) -> list[str]:
    heading = plural("It would take over {count} change:", "It would take over {count} changes:", len(report.changes))
    return _indented(heading, report.changes)


def preview_lines(report: ImportReport) -> list[str]:
    lines = [new_players_line(report.new_players, all_of_them=True)] if report.new_players else []
    lines += map(_game_line, report.arrivals[:_FIRST_GAMES])
    if rest := report.arrivals[_FIRST_GAMES:]:
        lines.append(plural("  … and {count} more like that.", "  … and {count} more like that.", len(rest)))
    return [*lines, *_counts(report), *_joined(report), *_changes_to_come(report)]


def dry_run_lines(report: ImportReport) -> list[str]:
    summary = plural(
        "This would import {count} game. Nothing was written.",
        "This would import {count} games. Nothing was written.",
        len(report.arrivals),
    )
    return [*map(_game_line, report.arrivals), summary, *_counts(report), *_joined(report), *_changes_to_come(report)]


def imported_lines(report: ImportReport) -> list[Text]:
    changes = plural("Took over {count} change:", "Took over {count} changes:", len(report.changes))
    lines: list[Text] = [plural("Imported {count} game.", "Imported {count} games.", len(report.arrivals))]
    lines += [*_counts(report), *_joined(report), *_indented(changes, report.changes)]
    if report.number and (report.arrivals or report.changes or _joined(report)):
        lines.append(remedy("To take that back: {command}", command=Command("unimport", report.number)))
    return lines
