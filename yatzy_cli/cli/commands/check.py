"""This module holds `yatzy check`, which verifies and mends the store."""

from typing import Annotated

import typer

from yatzy_cli.base.i18n import _, plural
from yatzy_cli.cli import session
from yatzy_cli.cli.options import option
from yatzy_cli.cli.registry import command
from yatzy_cli.cli.terminal import for_shell
from yatzy_cli.club import checking


@command(
    "check",
    "Verify the whole store, and say how to mend what is wrong.",
    "",
    "--set-aside games/7.json",
    "--rebuild-club",
    details="It changes nothing unless it is asked to, and it never deletes a file.",
)
def check(
    set_aside: Annotated[
        list[str] | None, option("--set-aside", value="FILE", text="Move a damaged or stray file out of the way.")
    ] = None,
    rebuild_club: Annotated[
        bool, option("--rebuild-club", text="Rebuild the players and leagues from the games.")
    ] = False,
) -> None:
    repairs = []
    for name in set_aside or ():
        target = session.run(checking.set_aside, name)
        repairs.append(_("{file} is set aside as {target}.", file=name, target=target))
    if rebuild_club:
        repairs += _rebuild_club()

    examination = session.run(checking.check)
    findings = examination.findings
    problems = [_describe_finding(finding) + "\n" for finding in findings]
    counts = _(
        "Checked in {folder}: games {games}, tournaments {tournaments}.",
        folder=session.club().folder,
        games=len(examination.games),
        tournaments=len(examination.tournaments),
    )
    if findings:
        verdict = plural("{count} problem found.", "{count} problems found.", len(findings))
    else:
        verdict = _("All is well.")
    document = {
        "ok": not findings,
        "games": len(examination.games),
        "problems": [
            {"kind": finding.kind, "file": finding.file, "message": _describe_finding(finding)} for finding in findings
        ],
    }
    session.answer(document, *repairs, *problems, counts, verdict)
    if findings and not repairs:
        raise typer.Exit(1)


def _rebuild_club() -> list[str]:
    """Rebuild the players and leagues from the games, and return the lines that say what was recovered."""
    players, leagues, was_club_file_lost = session.run(checking.rebuild_club)
    lines = [_("Recovered from the games: players {players}, leagues {leagues}.", players=players, leagues=leagues)]
    if was_club_file_lost:
        lines.append(
            _(
                "Not recovered: merges, guests, renames since a player's last game, players and leagues with no "
                "game, which leagues were deleted, and each league's order and minimum of games."
            )
        )
    return lines


def _describe_finding(finding: checking.Finding) -> str:
    return f"{finding.problem}\n{for_shell(finding.way_out)}"
