"""The commands that import and export."""

import sys
from pathlib import Path
from typing import Annotated, Literal

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _, day, later, listed, plural
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.options import Columns, Dice, Force, League, OnlyLeague, Output, RuleSet, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club.exchange import exporting, importing
from yatzy_cli.club.games.lifecycle import Setup
from yatzy_cli.core.documents import Document
from yatzy_cli.exchange.tables import Hints


@command(
    "import",
    later("Bring games in from CSV, Excel or an export."),
    "results.xlsx --league Friday --dry-run",
    "games.xlsx --map Kåk=full_house --map Plats=skip --skip-invalid",
    details=later("It takes all of the games or none, and never one that it has taken before."),
)
def import_(
    files: Annotated[list[Path], argument("FILE...", later("The files to read."))],
    rules: RuleSet = None,
    dice: Dice = None,
    columns: Columns = None,
    league: League = None,
    mapped: Annotated[
        list[str] | None, option("--map", value="LABEL=FIELD", text=later("The field that a row label means, or skip."))
    ] = None,
    date_order: Annotated[
        Literal["dmy", "mdy"] | None,
        option("--date-order", value="dmy|mdy", text=later("Whether the day or the month comes first.")),
    ] = None,
    groundplay: Annotated[
        Literal["points", "marks"] | None,
        option("--groundplay", value="points|marks", text=later("How the groundplay is written.")),
    ] = None,
    skip_invalid: Annotated[
        bool, option("--skip-invalid", text=later("Take the good games, and list the rest."))
    ] = False,
    dry_run: Annotated[bool, option("--dry-run", text=later("Show what would come in, and write nothing."))] = False,
) -> None:
    setup, hints = Setup(rules, dice, columns, league), Hints(mapped or (), date_order, groundplay)
    outcome = session.run(importing.import_files, files, setup, hints, skip_invalid=skip_invalid, dry_run=dry_run)
    count, new = len(outcome.arrivals), outcome.new_players
    document: Document = {
        "imported": count,
        "duplicates": outcome.duplicates,
        "invalid": outcome.invalid,
        "games": [] if dry_run else [game.id for game in outcome.arrivals],
        "import": outcome.number if count and not dry_run else None,
        "dry_run": dry_run,
        "new_players": new,
    }
    if dry_run:
        document["preview"] = [
            {
                "date": game.date and game.date.isoformat(),
                "players": [{"name": name, "total": total} for name, total in game.totals],
            }
            for game in outcome.arrivals
        ]
    if new:
        names = listed(new, most=len(new) if dry_run else 12)
        terminal.warn(plural("New player: {names}.", "New players: {names}.", len(new), names=names))
    session.answer(document, *(_dry_run_lines(outcome) if dry_run else _import_lines(outcome)))


def _counts(outcome: importing.ImportReport) -> list[str]:
    unfinished = sum(not game.finished for game in outcome.arrivals)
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
            outcome.duplicates,
            plural("{count} game was here already.", "{count} games were here already.", outcome.duplicates),
        ),
        (
            outcome.invalid,
            plural(
                "{count} game with problems is left out.", "{count} games with problems are left out.", outcome.invalid
            ),
        ),
    ]
    return [text for count, text in counts if count]


def _import_lines(outcome: importing.ImportReport) -> list[str]:
    way_back = (
        [_("To take that back: {command}", command=f"yatzy unimport {outcome.number}")] if outcome.arrivals else []
    )
    return [
        plural("Imported {count} game.", "Imported {count} games.", len(outcome.arrivals)),
        *_counts(outcome),
        *way_back,
    ]


def _dry_run_lines(outcome: importing.ImportReport) -> list[str]:
    games = [
        f"{day(game.date):<10}  {', '.join(f'{name} {total}' for name, total in game.totals)}"
        for game in outcome.arrivals
    ]
    return [
        *games,
        plural(
            "This would import {count} game. Nothing was written.",
            "This would import {count} games. Nothing was written.",
            len(games),
        ),
        *_counts(outcome),
    ]


@command("unimport", later("Take a whole import back."), "", "2")
def unimport(
    number: Annotated[
        int | None, argument("[N]", later("The number that the import gave; by default the latest."))
    ] = None,
) -> None:
    receipt = session.run(importing.take_back, number)
    games = sorted([*receipt.games, *(extension.game for extension in receipt.extensions)])
    said = plural(
        "Import {number} is taken back, with its {count} game.",
        "Import {number} is taken back, with its {count} games.",
        len(games),
        number=receipt.number,
    )
    session.answer({"import": receipt.number, "games": games}, said)


@command(
    "export",
    later("Write everything as JSON, or the games as CSV or Excel."),
    "-o backup.json",
    "--format xlsx --league Friday -o friday.xlsx",
    details=later("Only JSON holds everything: throws, corrections, tournaments and house rules."),
)
def export(
    format_: Annotated[
        Literal["json", "csv", "xlsx"] | None,
        option("--format", value="json|csv|xlsx", text=later("By default as the file's name ends, or else JSON.")),
    ] = None,
    league: OnlyLeague = None,
    output: Output = None,
    force: Force = False,
) -> None:
    if format_ not in (None, "json"):
        session.refuse_json(f"--format {format_}")
    form = format_ or {".csv": "csv", ".xlsx": "xlsx"}.get(output.suffix.lower() if output else "", "json")
    if form == "xlsx" and not output and sys.stdout.isatty():
        raise UsageError(_("A workbook cannot be shown in a terminal. Add --output FILE."))
    data = session.run(exporting.export, form, league)
    if output:
        session.answer_file(output, data, force)
    else:
        terminal.say_bytes(data)
