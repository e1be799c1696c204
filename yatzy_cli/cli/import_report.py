"""This module words what an import will do, would do, or has done.

Its arrivals are the games that come in. Joined players and leagues have the same names in both stores.
"""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.base.messages import Command, Text, remedy
from yatzy_cli.club.exchange.importing import ImportReport
from yatzy_cli.core.game.summary import Summary

_PREVIEWED_GAMES = 5
_MOST_NAMES = 12


def new_players_line(names: Sequence[str], *, shows_all: bool) -> str:
    most = len(names) if shows_all else _MOST_NAMES
    return plural("New player: {names}.", "New players: {names}.", len(names), names=listed(names, most))


def _game_line(game: Summary) -> str:
    results = ", ".join(f"{result.player.name} {result.total}" for result in game.results)
    return f"{day(game.date):<10}  {results}"


def _section(heading: str, lines: Sequence[str]) -> list[str]:
    """Return the heading with the lines indented under it, or nothing if there are no lines."""
    if not lines:
        return []
    return [heading, *(f"  {line}" for line in lines)]


def _count_lines(report: ImportReport) -> list[str]:
    """Return a line for each kind of game that is unfinished or left out, if there are any of that kind."""
    lines = []
    if unfinished := sum(not game.finished for game in report.arrivals):
        lines.append(
            plural(
                "{count} of them is not finished, and counts in no standings.",
                "{count} of them are not finished, and count in no standings.",
                unfinished,
            )
        )
    if report.duplicates:
        lines.append(plural("{count} game was here already.", "{count} games were here already.", report.duplicates))
    if report.copies:
        lines.append(plural("{count} game is a copy of another.", "{count} games are copies of others.", report.copies))
    if report.invalid:
        lines.append(
            plural(
                "{count} game with problems is left out.", "{count} games with problems are left out.", report.invalid
            )
        )
    return lines


def _joined_lines(report: ImportReport) -> list[str]:
    lines = []
    if names := report.joined_players:
        lines.append(_("Players: {names}", names=listed(names, len(names))))
    if names := report.joined_leagues:
        lines.append(_("Leagues: {names}", names=listed(names, len(names))))
    return _section(_("These have the same names in both stores, and are taken to be the same:"), lines)


def _changes_to_come(report: ImportReport) -> list[str]:
    heading = plural("It would take over {count} change:", "It would take over {count} changes:", len(report.changes))
    return _section(heading, report.changes)


def preview_lines(report: ImportReport) -> list[str]:
    """Return what is shown before the user is asked whether to go ahead."""
    lines = []
    if report.new_players:
        lines.append(new_players_line(report.new_players, shows_all=True))
    lines += [_game_line(game) for game in report.arrivals[:_PREVIEWED_GAMES]]
    if rest := report.arrivals[_PREVIEWED_GAMES:]:
        lines.append(plural("  … and {count} more like that.", "  … and {count} more like that.", len(rest)))
    return [*lines, *_count_lines(report), *_joined_lines(report), *_changes_to_come(report)]


def dry_run_lines(report: ImportReport) -> list[str]:
    games = [_game_line(game) for game in report.arrivals]
    summary = plural(
        "This would import {count} game. Nothing was written.",
        "This would import {count} games. Nothing was written.",
        len(report.arrivals),
    )
    return [*games, summary, *_count_lines(report), *_joined_lines(report), *_changes_to_come(report)]


def imported_lines(report: ImportReport) -> list[Text]:
    changes_heading = plural("Took over {count} change:", "Took over {count} changes:", len(report.changes))
    lines: list[Text] = [
        plural("Imported {count} game.", "Imported {count} games.", len(report.arrivals)),
        *_count_lines(report),
        *_joined_lines(report),
        *_section(changes_heading, report.changes),
    ]
    has_done_something = any([report.arrivals, report.changes, report.joined_players, report.joined_leagues])
    if report.number and has_done_something:
        lines.append(remedy("To take that back: {command}", command=Command("unimport", report.number)))
    return lines
