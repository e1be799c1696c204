"""These commands import and export."""

import datetime
import glob
import os
import sys
from pathlib import Path
from typing import Annotated, Literal

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _, plural
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.endings import form_named_by
from yatzy_cli.cli.game_options import RulesOptions
from yatzy_cli.cli.import_report import dry_run_lines, imported_lines, new_players_line
from yatzy_cli.cli.import_talk import ImportTalk
from yatzy_cli.cli.options import Encoding, Force, League, OnlyLeague, Output, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.cli.terminal import for_shell
from yatzy_cli.club.exchange import exporting, importing, unimporting
from yatzy_cli.club.exchange.importing import ImportOptions
from yatzy_cli.core.documents import Document
from yatzy_cli.exchange.questions import flags_as_typed
from yatzy_cli.exchange.tables import Hints


@command(
    "import",
    "Bring games in from a spreadsheet, an export or another store.",
    "results.xlsx --league Friday",
    "games.xlsx --sheet 2026 --map Who=player --map E=total",
    details="It shows how it reads a table, and asks before it saves. It never takes a game twice.",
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
    paths = _expand_wildcards(files)
    talk = ImportTalk(paths, options)
    if session.can_ask():
        report = talk.run()
    else:
        contents = importing.read_files(session.club(), paths, options, terminal.warn)
        report = session.run(importing.import_files, contents, options)
    if report.new_players and not talk.has_previewed:  # The preview has named them.
        terminal.warn(new_players_line(report.new_players, shows_all=dry_run))
    for conflict in report.conflicts:
        terminal.warn(conflict.text)
    document = _import_json(report, dry_run)
    lines = dry_run_lines(report) if dry_run else imported_lines(report)
    session.answer(document, *lines)
    if talk.flags:
        terminal.say(_("To give the same answers without being asked, add:"), f"  {flags_as_typed(talk.flags)}")


def _expand_wildcards(files: list[Path]) -> list[Path]:
    """Return the files with wildcards filled in, which Windows' shells leave undone.

    A name that matches nothing is kept as it is. Excel's ~$ files match nothing, since they are only its locks.
    """
    paths = []
    for file in files:
        if os.path.exists(file):
            paths.append(file)
            continue
        pattern = str(file).replace("[", "[[]")  # Only * and ? are wildcards.
        matches = [Path(match) for match in sorted(glob.glob(pattern))]
        matches = [match for match in matches if not match.name.startswith("~$")]
        paths += matches or [file]
    return paths


def _import_json(report: importing.ImportReport, dry_run: bool) -> Document:
    document: Document = {
        "imported": len(report.arrivals),
        "duplicates": report.duplicates + report.copies,
        "invalid": report.invalid,
        "games": [] if dry_run else [game.id for game in report.arrivals],
        "import": None if dry_run else report.number,
        "dry_run": dry_run,
        "new_players": report.new_players,
        "joined_players": report.joined_players,
        "joined_leagues": report.joined_leagues,
        "changes": len(report.changes),
        "conflicts": [{"code": code, "message": for_shell(text)} for code, text in report.conflicts + report.unsettled],
        "read": [reading.document() for reading in report.readings],
        "notes": [{"code": kind, "message": f"{place}: {text}"} for kind, place, text in report.notes],
        "could_add": [
            {"game": game, "date": _iso_date(date), "boxes": boxes} for game, date, boxes in report.additions
        ],
    }
    if dry_run:
        document["preview"] = [
            {
                "date": _iso_date(game.date),
                "players": [{"name": result.player.name, "total": result.total} for result in game.results],
            }
            for game in report.arrivals
        ]
    return document


def _iso_date(date: datetime.date | None) -> str | None:
    return date.isoformat() if date else None


@command("unimport", "Take a whole import back.", "", "2")
def unimport(
    number: Annotated[int | None, argument("[N]", "The number that the import gave; by default the latest.")] = None,
    force: Annotated[
        bool, option("--force", text="Go ahead even if its games have been changed since; they are kept, deleted.")
    ] = False,
) -> None:
    receipt = session.run(unimporting.unimport, number, force=force)
    games = receipt.games
    message = plural(
        "Import {number} is taken back, with its {count} game.",
        "Import {number} is taken back, with its {count} games.",
        len(games),
        number=receipt.number,
    )
    session.answer({"import": receipt.number, "games": games}, message)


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
    form = format_ or _export_form(output)
    if form == "xlsx" and not output and sys.stdout.isatty():
        raise UsageError(_("A workbook cannot be shown in a terminal. Add --output FILE."))
    data, is_whole = session.run(exporting.export, form, league)
    if output and not is_whole and output.is_file():
        raise exporting.not_whole_error(output)
    if output:
        session.answer_file(output, form, data, force)
    elif form == "json":
        terminal.say_json_file(data)
    else:
        terminal.say_bytes(data)


def _export_form(output: Path | None) -> str:
    """Return the form that the file's ending names, or else json."""
    return form_named_by(output, ("json", "csv", "xlsx")) if output else "json"
