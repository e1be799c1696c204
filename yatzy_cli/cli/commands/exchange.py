"""The commands that import and export."""

import glob
import os
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.base.messages import Command, Text, remedy
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.choosing import RulesOptions
from yatzy_cli.cli.endings import form_named_by
from yatzy_cli.cli.options import Encoding, Force, League, OnlyLeague, Output, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.cli.terminal import for_shell
from yatzy_cli.club.exchange import exporting, importing, unimporting
from yatzy_cli.club.exchange.importing import ImportOptions
from yatzy_cli.core.documents import Document
from yatzy_cli.exchange.tables import Hints


@command(
    "import",
    "Bring games in from a spreadsheet, an export or another store.",
    "results.xlsx --league Friday --dry-run",
    "games.xlsx --sheet 2026 --map Who=player --map E=total",
    details="It takes all of the games or none, and never one that it has taken before.",
)
def import_(
    files: Annotated[list[Path], argument("FILE...", "The files to read, or another store's folder.")],
    *,
    rules_choice: RulesOptions,
    league: League = None,
    mapped: Annotated[
        list[str] | None,
        option(
            "--map",
            value="LABEL=ROLE",
            text="What a label or a column's letter is: a field, date, game, player, total, bonus or skip.",
        ),
    ] = None,
    sheets: Annotated[
        list[str] | None, option("--sheet", value="NAME", text="Read this sheet of a workbook, and no others.")
    ] = None,
    keep_copies: Annotated[bool, option("--keep-copies", text="Take in sheets that repeat another one.")] = False,
    date_order: Annotated[
        Literal["dmy", "mdy"] | None,
        option("--date-order", value="dmy|mdy", text="Whether the day or the month comes first."),
    ] = None,
    groundplay: Annotated[
        Literal["points", "marks"] | None,
        option("--groundplay", value="points|marks", text="How the groundplay is written."),
    ] = None,
    encoding: Encoding = None,
    skip_invalid: Annotated[bool, option("--skip-invalid", text="Take the good games, and list the rest.")] = False,
    take_theirs: Annotated[
        bool, option("--take-theirs", text="Where two stores clash, take the other's, and keep ours as deleted games.")
    ] = False,
    dry_run: Annotated[bool, option("--dry-run", text="Show what would come in, and write nothing.")] = False,
) -> None:
    hints = Hints(mapped or (), date_order, groundplay, sheets or (), keep_copies, encoding)
    options = ImportOptions(rules_choice, league, hints, skip_invalid, take_theirs, dry_run)
    tell_once = cache(terminal.warn)  # After a question, the files are read again.
    report = session.run(importing.import_files, _with_wildcards(files), options, tell_once)
    if new := report.new_players:
        names = listed(new, most=len(new) if dry_run else 12)
        terminal.warn(plural("New player: {names}.", "New players: {names}.", len(new), names=names))
    for conflict in report.conflicts:
        terminal.warn(conflict.text)
    session.answer(_import_json(report, dry_run), *(_dry_run_lines(report) if dry_run else _import_lines(report)))


def _with_wildcards(files: list[Path]) -> list[Path]:
    """Windows' shells leave them to the program. Excel's ~$ files are only its locks."""
    found = []
    for file in files:
        matches = [] if os.path.exists(file) else sorted(glob.glob(str(file).replace("[", "[[]")))
        found += [Path(match) for match in matches if not Path(match).name.startswith("~$")] or [file]
    return found


def _import_json(report: importing.ImportReport, dry_run: bool) -> Document:
    document: Document = {
        "imported": len(report.arrivals),
        "duplicates": report.duplicates + report.copies,
        "invalid": report.invalid,
        "games": [] if dry_run else [game.id for game in report.arrivals],
        "import": None if dry_run else report.number,
        "dry_run": dry_run,
        "new_players": report.new_players,
        "changes": len(report.changes),
        "conflicts": [{"code": code, "message": for_shell(text)} for code, text in report.conflicts + report.unsettled],
        "read": [reading.document() for reading in report.readings],
        "notes": [{"code": kind, "message": f"{place}: {text}"} for kind, place, text in report.notes],
        "could_add": [
            {"game": game, "date": date and date.isoformat(), "boxes": boxes} for game, date, boxes in report.additions
        ],
    }
    if dry_run:
        document["preview"] = [
            {
                "date": game.date and game.date.isoformat(),
                "players": [{"name": result.player.name, "total": result.total} for result in game.results],
            }
            for game in report.arrivals
        ]
    return document


def _counts(report: importing.ImportReport) -> list[str]:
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


def _import_lines(report: importing.ImportReport) -> list[Text]:
    changes = plural("Took over {count} change:", "Took over {count} changes:", len(report.changes))
    return [
        plural("Imported {count} game.", "Imported {count} games.", len(report.arrivals)),
        *_counts(report),
        *_indented(changes, report.changes),
        remedy("To take that back: {command}", command=Command("unimport", report.number))
        if report.arrivals or report.changes
        else "",
    ]


def _indented(heading: str, lines: Sequence[str]) -> list[str]:
    return [heading, *(f"  {line}" for line in lines)] if lines else []


def _dry_run_lines(report: importing.ImportReport) -> list[str]:
    games = [
        f"{day(game.date):<10}  {', '.join(f'{result.player.name} {result.total}' for result in game.results)}"
        for game in report.arrivals
    ]
    return [
        *games,
        plural(
            "This would import {count} game. Nothing was written.",
            "This would import {count} games. Nothing was written.",
            len(games),
        ),
        *_counts(report),
        *_indented(
            plural("It would take over {count} change:", "It would take over {count} changes:", len(report.changes)),
            report.changes,
        ),
    ]


@command("unimport", "Take a whole import back.", "", "2")
def unimport(
    number: Annotated[int | None, argument("[N]", "The number that the import gave; by default the latest.")] = None,
    force: Annotated[
        bool, option("--force", text="Go ahead even if its games have been changed since; they are kept, deleted.")
    ] = False,
) -> None:
    receipt = session.run(unimporting.unimport, number, force=force)
    games = receipt.games
    said = plural(
        "Import {number} is taken back, with its {count} game.",
        "Import {number} is taken back, with its {count} games.",
        len(games),
        number=receipt.number,
    )
    session.answer({"import": receipt.number, "games": games}, said)


@command(
    "export",
    "Write everything as JSON, or the games as CSV or Excel.",
    "-o backup.json",
    "--format xlsx --league Friday -o friday.xlsx",
    details="Only JSON holds everything: throws, corrections, tournaments and house rules.",
)
def export(
    format_: Annotated[
        Literal["json", "csv", "xlsx"] | None,
        option("--format", value="json|csv|xlsx", text="By default as the file's name ends, or else JSON."),
    ] = None,
    league: OnlyLeague = None,
    output: Output = None,
    force: Force = False,
) -> None:
    if format_ not in (None, "json"):
        session.refuse_json(f"--format {format_}")
    form = format_ or (form_named_by(output, ("json", "csv", "xlsx")) if output else "json")
    if form == "xlsx" and not output and sys.stdout.isatty():
        raise UsageError(_("A workbook cannot be shown in a terminal. Add --output FILE."))
    data, is_whole = session.run(exporting.export, form, league)
    if output and not is_whole and output.is_file():
        raise exporting.refuse_to_replace(output)
    if output:
        session.answer_file(output, form, data, force)
    elif form == "json":
        terminal.say_json_file(data)
    else:
        terminal.say_bytes(data)
