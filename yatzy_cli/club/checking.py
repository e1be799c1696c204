"""Verifying the whole store, and mending what can be mended without losing anything."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.roster import League, Player
from yatzy_cli.core.names import Ref, numbered_names, quoted
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.store.formats.tournament import save_tournament, survey_tournaments
from yatzy_cli.store.receipts import load_receipt, receipt_numbers
from yatzy_cli.store.summaries import survey
from yatzy_cli.store.transaction import CLUB, DamagedFileError, Store, Transaction, game_file


class Finding(NamedTuple):
    kind: str
    file: str  # within the store
    problem: str
    remedy: str


class Examination(NamedTuple):
    games: list[Summary]
    tournaments: list[Tournament]
    findings: list[Finding]


def _set_aside_command(name: str) -> str:
    return f"yatzy check --set-aside {quoted(name)}"


def _examine(ledger: Transaction) -> Examination:
    games = survey(ledger, trust_cache=False)
    tournaments, damaged, strays = survey_tournaments(ledger)
    for number in receipt_numbers(ledger):
        try:
            load_receipt(ledger, number)
        except DamagedFileError as unreadable:
            damaged.append(unreadable)
    ledger.notices.clear()  # They would say again what the findings say.
    findings = []
    for error in [*ledger.damage.values(), *games.damaged, *damaged]:
        if error.name == CLUB:
            remedy = _(
                "Put it back from a backup, or rebuild it from the games: {command}",
                command="yatzy check --rebuild-club",
            )
        else:
            remedy = _(
                "Put it back from a backup, mend it in an editor, or set it aside: {command}",
                command=_set_aside_command(error.name),
            )
        findings.append(Finding("damaged", error.name, error.cause, remedy))
    for stray in games.strays + strays:
        remedy = _(
            "If it is the better copy, put it in the original's place. If not: {command}",
            command=_set_aside_command(stray.name),
        )
        findings.append(Finding("stray", stray.name, stray.cause, remedy))
    live = [tournament for tournament in tournaments if not tournament.deleted]
    found = Examination([game for game in games.games if not game.deleted], live, findings)
    findings += _loose_ends(ledger, found)
    return found


def _loose_ends(ledger: Transaction, found: Examination) -> Iterator[Finding]:
    """What whole files can still get wrong between them, as when some are restored from an older backup."""
    roster, rebuild = ledger.roster, _("To add them: {command}", command="yatzy check --rebuild-club")
    unknown = [player.name for player in _players(ledger, found) if player.id not in roster.players]
    unknown += [game.league.name for game in found.games if game.league and game.league.id not in roster.leagues]
    if unknown and CLUB not in ledger.damage:
        problem = _("The club file lacks {names}, which games refer to.", names=listed(dict.fromkeys(unknown)))
        yield Finding("incomplete_club", CLUB, problem, rebuild)
    for game in found.games:
        if len({result.player for result in game.results}) < len(game.results):
            problem = _("Game {game} has one player in two seats.", game=game.id)
            yield Finding(
                "merged_opponents",
                game_file(game.id),
                problem,
                _("See: {command}", command="yatzy player unmerge --help"),
            )
    for game_id in _lost_games(ledger):
        remedy = _(
            "Put it back from a backup, or accept that it is gone: {command}",
            command=_set_aside_command(game_file(game_id)),
        )
        yield Finding("missing", game_file(game_id), _("The file of game {game} is missing.", game=game_id), remedy)
    seated = {game for tournament in found.tournaments for round_ in tournament.seated for game in round_.games}
    readable = not any(
        finding.file.startswith("tournaments/") for finding in found.findings if finding.kind == "damaged"
    )
    for game in found.games:
        if (
            game.table
            and game.id not in seated
            and readable
            and not ledger.folder.exists(f"set-aside/tournaments/{game.table.tournament.id}.json")
        ):
            problem = _(
                "Game {game} is not in the file of its tournament, {name}.",
                game=game.id,
                name=game.table.tournament.name,
            )
            remedy = _(
                "Put the tournament's file back from a backup, or set the game aside: {command}",
                command=_set_aside_command(game_file(game.id)),
            )
            yield Finding("stray", game_file(game.id), problem, remedy)


def _lost_games(ledger: Transaction) -> list[int]:
    """Ids are given in order and no file is ever removed, so a gap is a loss."""
    present = {*ledger.folder.listing("games"), *ledger.folder.listing("set-aside/games")}
    last = min(max(ledger.bookmarks.next_game - 1, ledger.highest_game_id()), len(present) + 1000)
    return [game_id for game_id in range(1, last + 1) if f"{game_id}.json" not in present]


def _players(ledger: Transaction, found: Examination) -> list[Ref]:
    """The latest name of each comes first."""
    seats = [result.player for game in reversed(found.games) for result in game.results]
    return seats + [
        ledger.roster.identify(entrant.player) for tournament in found.tournaments for entrant in tournament.entrants
    ]


def check(store: Store) -> Examination:
    with store.open() as ledger:
        return _examine(ledger)


def set_aside(store: Store, name: str) -> str:
    """Only a file that `check` finds fault with. It is moved to set-aside/, and its new name is returned."""
    with store.open(writing=True) as ledger:
        found = _examine(ledger)
        typed = name.replace("\\", "/")
        finding = next(
            (
                each
                for each in found.findings
                if f"/{typed}".endswith(f"/{each.file}") or each.file.endswith(f"/{typed}")
            ),
            None,
        )
        if finding is None or finding.kind not in ("damaged", "stray", "missing") or finding.file == CLUB:
            message = _(
                "{file} is not a file that can be set aside. See what there is to mend: {command}",
                file=name,
                command="yatzy check",
            )
            raise YatzyError("not_damaged", message)
        for tournament in found.tournaments:  # Its table then counts as not played, and the tournament can go on.
            rounds = tuple(
                r._replace(games=tuple(game for game in r.games if game_file(game) != finding.file))
                for r in tournament.seated
            )
            if rounds != tournament.seated:
                save_tournament(ledger, tournament._replace(seated=rounds))
                ledger.notices.append(_("In {name}, that table's players now miss the round.", name=tournament.name))
        ledger.commit()  # First, so that a kill in between leaves the file where the next check finds it.
        return ledger.folder.set_aside(finding.file)


def rebuild_club(store: Store) -> tuple[int, int, bool]:
    """Add the players and leagues that games refer to. Returns how many of each, and whether the file was lost."""
    with store.open(writing=True) as ledger:
        found, roster, lost = _examine(ledger), ledger.roster, CLUB in ledger.damage
        before = len(roster.players), len(roster.leagues)
        for player in _players(ledger, found):
            if player.id not in roster.players:
                roster.put(Player(player.id, _unused(player.name, lambda name: bool(roster.named(name)), ledger)))
        for game in reversed(found.games):
            if game.league and game.league.id not in roster.leagues:
                roster.put(
                    League(
                        game.league.id,
                        _unused(game.league.name, lambda name: bool(roster.find_league(name)), ledger),
                        game.rules,
                    )
                )
        if lost:
            if ledger.folder.exists(CLUB):
                ledger.notices.append(
                    _("The damaged file is kept as {file}.", file=store.root / ledger.folder.set_aside(CLUB))
                )
            del ledger.damage[CLUB]
            roster.changed = True
        return len(roster.players) - before[0], len(roster.leagues) - before[1], lost


def _unused(name: str, is_taken: Callable[[str], bool], ledger: Transaction) -> str:
    free = next(candidate for candidate in numbered_names(name) if not is_taken(candidate))
    if free != name:
        ledger.notices.append(_("Two were called {name}, so the earlier one is now {other}.", name=name, other=free))
    return free
