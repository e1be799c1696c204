"""Verifying the whole store, and mending what can be mended without losing anything."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Command, Remedy, Text, paragraph, remedy, sentences
from yatzy_cli.club.tournaments.access import replaced_table
from yatzy_cli.club.use_case import reading, writing
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.roster import League, Player
from yatzy_cli.core.names import Ref, free_name, name_key
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.store.damage import DamagedFileError, Stray, missing_games
from yatzy_cli.store.layout import CLUB, game_file
from yatzy_cli.store.requests import damaged_requests
from yatzy_cli.store.transaction import Transaction


class Finding(NamedTuple):
    kind: str
    file: str  # It is within the store.
    problem: str
    way_out: Text


class Examination(NamedTuple):
    games: list[Summary]
    tournaments: list[Tournament]
    findings: list[Finding]
    imported_copies: list[str]  # They do no harm, and can be set aside.


def _set_aside_command(name: str) -> Command:
    return Command("check", set_aside=name)


def _examine(store: Transaction) -> Examination:
    games = store.summaries.survey(trust_cache=False, let_go=True)
    tournaments, damaged, strays = store.tournaments.survey()
    for number in store.receipts.numbers():
        try:
            store.receipts.load(number)
        except DamagedFileError as unreadable:
            damaged.append(unreadable)
    damaged += damaged_requests(store.files)
    store.notices.clear()  # They would say again what the findings say.
    store.leave_out(games.unreadable)
    findings = [_damaged(error) for error in [*store.damage.values(), *games.damaged, *damaged]]
    findings += [_stray(store, stray) for stray in games.strays + strays if not stray.imported]
    findings += map(_missing, games.missing)
    live = [tournament for tournament in tournaments if tournament.is_live]
    findings += _replaced_tables(store, live, games.games)
    imported = [stray.name for stray in games.strays + strays if stray.imported]
    found = Examination([game for game in games.games if not game.deleted], live, findings, imported)
    findings += _loose_ends(store, found)
    return found


def _damaged(error: DamagedFileError) -> Finding:
    if error.name == CLUB:
        way_out = remedy(
            "Put it back from a copy of the folder, or rebuild it from the games: {command}",
            command=Command("check", rebuild_club=True),
        )
    else:
        way_out = remedy(
            "Put it back from a copy of the folder, mend it in an editor, or set it aside: {command}",
            command=_set_aside_command(error.name),
        )
    return Finding("damaged", error.name, error.cause, paragraph(way_out, _from_an_export()))


def _stray(store: Transaction, stray: Stray) -> Finding:
    set_aside = _set_aside_command(stray.name)
    if ".json" not in stray.name or stray.name.startswith("state"):
        return Finding(
            "stray", stray.name, stray.cause, remedy("To move it out of the way: {command}", command=set_aside)
        )
    way_out = paragraph(
        remedy(
            "It may hold what another laptop did. To add that: {command}",
            command=Command("import", store.root / stray.name),
        ),
        remedy("To move it out of the way: {command}", command=set_aside),
    )
    return Finding("stray", stray.name, stray.cause, way_out)


def _missing(game_id: int) -> Finding:
    way_out = remedy(
        "Put it back from a copy of the folder, or accept that it is gone: {command}",
        command=_set_aside_command(game_file(game_id)),
    )
    return Finding("missing", game_file(game_id), missing_games([game_id]), paragraph(way_out, _from_an_export()))


def _replaced_tables(store: Transaction, tournaments: list[Tournament], games: list[Summary]) -> Iterator[Finding]:
    by_id = {game.id: game for game in games}
    rounds = [(tournament, seated) for tournament in tournaments for seated in tournament.seated]
    for tournament, seated in rounds:
        for game_id in seated.games:
            if game_id in by_id and not seated.has(by_id[game_id]):
                error = replaced_table(store, tournament, seated, game_id)
                way_out = remedy(
                    "Import a conflicted copy of that file, or an export that has the table: {command}",
                    command=Command("import", _("FILE")),
                )
                give_up = remedy(
                    "If there is none, that table's players can be counted as having missed the round: {command}",
                    command=_set_aside_command(error.name),
                )
                yield Finding("missing", error.name, error.cause, paragraph(way_out, give_up))


def _loose_ends(store: Transaction, found: Examination) -> Iterator[Finding]:
    """Yield what whole files can still get wrong between them, as when some are restored from an older backup."""
    roster = store.roster
    rebuild = remedy("To add them: {command}", command=Command("check", rebuild_club=True))
    unknown = [player.name for player in _players(store, found) if player.id not in roster.players]
    unknown += [game.league.name for game in found.games if game.league and game.league.id not in roster.leagues]
    if unknown and CLUB not in store.damage:
        problem = _("The club file lacks {names}, which games refer to.", names=listed(dict.fromkeys(unknown)))
        yield Finding("incomplete_club", CLUB, problem, rebuild)
    for game in found.games:
        if len({result.player for result in game.results}) < len(game.results):
            problem = _("Game {game} has one player in two seats.", game=game.id)
            yield Finding(
                "merged_opponents",
                game_file(game.id),
                problem,
                remedy("See: {command}", command=Command("player unmerge", help=True)),
            )
    seated = {game for tournament in found.tournaments for round_ in tournament.seated for game in round_.games}
    for tournament in found.tournaments:
        live = {game.id for game in found.games} | (store.unreadable or set())
        for game_id in (game for seated in tournament.seated for game in seated.games if game not in live):
            problem = _("Game {game} is deleted, but is seated in {name}.", game=game_id, name=tournament.name)
            way_out = remedy(
                "Put the tournament's file back from a backup, or set the game aside: {command}",
                command=_set_aside_command(game_file(game_id)),
            )
            yield Finding("stray", game_file(game_id), problem, way_out)
    readable = not any(
        finding.file.startswith("tournaments/") for finding in found.findings if finding.kind == "damaged"
    )
    for game in found.games:
        if (
            game.table
            and game.id not in seated
            and readable
            and not store.has_file(f"set-aside/tournaments/{game.table.tournament.id}.json")
        ):
            problem = _(
                "Game {game} is not in the file of its tournament, {name}.",
                game=game.id,
                name=game.table.tournament.name,
            )
            way_out = remedy(
                "Put the tournament's file back from a backup, or set the game aside: {command}",
                command=_set_aside_command(game_file(game.id)),
            )
            yield Finding("stray", game_file(game.id), problem, way_out)


def _players(store: Transaction, found: Examination) -> list[Ref]:
    """Return everyone who has a seat or an entry. The latest name of each comes first."""
    seats = [result.player for game in reversed(found.games) for result in game.results]
    return seats + [
        store.roster.identify(entrant.player) for tournament in found.tournaments for entrant in tournament.entrants
    ]


@reading
def check(store: Transaction) -> Examination:
    store.begin_thoroughly()
    return _examine(store)


@writing
def set_aside(store: Transaction, name: str) -> Path:
    """Move a file that `check` finds fault with to set-aside/, and return its new name."""
    found = _examine(store)
    typed = name.replace("\\", "/")
    harmless = [Finding("stray", copy, "", "") for copy in found.imported_copies]
    finding = next((finding for finding in found.findings + harmless if _is_meant(finding.file, typed)), None)
    if finding is None or finding.kind not in ("damaged", "stray", "missing") or finding.file == CLUB:
        message = sentences(
            _("{file} is not a file that can be set aside.", file=name),
            remedy("See what there is to mend: {command}", command=Command("check")),
        )
        raise YatzyError("not_damaged", message)
    for tournament in found.tournaments:  # Its table then counts as not played, and the tournament can go on.
        rounds = tuple(
            r._replace(games=tuple(game for game in r.games if game_file(game) != finding.file))
            for r in tournament.seated
        )
        if rounds != tournament.seated:
            store.tournaments.save(tournament._replace(seated=rounds))
            store.notices.append(_("In {name}, that table's players now miss the round.", name=tournament.name))
    store.commit()  # First, so that a kill in between leaves the file where the next check finds it.
    return store.root / store.set_aside(finding.file)


@writing
def rebuild_club(store: Transaction) -> tuple[int, int, bool]:
    """Add the players and leagues that games refer to. Returns how many of each, and whether the file was lost."""
    found = _examine(store)
    roster = store.roster
    lost = CLUB in store.damage
    before = len(roster.players), len(roster.leagues)
    for player in _players(store, found):
        if player.id not in roster.players:
            roster.put(Player(player.id, _unused(player.name, roster.players.values(), store)))
    for game in reversed(found.games):
        if game.league and game.league.id not in roster.leagues:
            roster.put(
                League(
                    game.league.id,
                    _unused(game.league.name, roster.live_leagues(), store),
                    game.rules,
                )
            )
    if lost:
        if store.has_file(CLUB):
            store.notices.append(_("The damaged file is kept as {file}.", file=store.root / store.set_aside(CLUB)))
        del store.damage[CLUB]
        roster.changed = True
    return len(roster.players) - before[0], len(roster.leagues) - before[1], lost


def _unused(name: str, others: Iterable[Player | League], store: Transaction) -> str:
    free = free_name(name, {name_key(other.name) for other in others})
    if free != name:
        store.notices.append(_("Two were called {name}, so the earlier one is now {other}.", name=name, other=free))
    return free


def _is_meant(file: str, typed: str) -> bool:
    """Tell whether the typed text is the file's name, or any path that ends in it."""
    return f"/{typed}".endswith(f"/{file}") or file.endswith(f"/{typed}")


def _from_an_export() -> Remedy:
    return remedy("After that, an export brings back what it has: {command}", command=Command("import", _("FILE")))
