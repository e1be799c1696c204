"""The command that verifies and mends the store."""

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
    done = []
    for name in set_aside or ():
        done.append(_("{file} is set aside as {target}.", file=name, target=session.run(checking.set_aside, name)))
    if rebuild_club:
        players, leagues, lost = session.run(checking.rebuild_club)
        done.append(
            _("Recovered from the games: players {players}, leagues {leagues}.", players=players, leagues=leagues)
        )
        if lost:
            done.append(
                _(
                    "Not recovered: merges, guests, renames since a player's last game, players and leagues with no "
                    "game, which leagues were deleted, and each league's order and minimum of games."
                )
            )
    found = session.run(checking.check)
    lines = [f"{finding.problem}\n{for_shell(finding.way_out)}\n" for finding in found.findings]
    verdict = plural("{count} problem found.", "{count} problems found.", len(lines)) if lines else _("All is well.")
    counts = _(
        "Checked in {folder}: games {games}, tournaments {tournaments}.",
        folder=session.club().folder,
        games=len(found.games),
        tournaments=len(found.tournaments),
    )
    document = {
        "ok": not lines,
        "games": len(found.games),
        "problems": [
            {"kind": f.kind, "file": f.file, "message": f"{f.problem}\n{for_shell(f.way_out)}"} for f in found.findings
        ],
    }
    session.answer(document, *done, *lines, counts, verdict)
    if lines and not done:
        raise typer.Exit(1)
