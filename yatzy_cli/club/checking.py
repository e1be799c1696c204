"""Verify the whole store, and mend what can be mended without losing anything.

A stray is a file that does not belong in the store, such as a sync tool's conflicted copy.
To set a file aside is to move it to the store's folder set-aside/.
The roster is the club's players and leagues. It is kept in the club file, whose name is `CLUB`.
A table is one game of a tournament's round. A survey reads files, and lists the damaged ones instead of refusing.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Command, Remedy, Text, paragraph, remedy, sentences
from yatzy_cli.club.tournaments.access import replaced_table_error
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
    """One thing that is wrong with the store."""

    kind: str  # It is "damaged", "stray", "missing", "incomplete_club" or "merged_opponents".
    file: str  # This is a path within the store.
    problem: str
    way_out: Text  # It tells the user how to mend it.


class Examination(NamedTuple):
    """The games and tournaments that could be read and are not deleted, and all that is wrong."""

    games: list[Summary]
    tournaments: list[Tournament]
    findings: list[Finding]
    imported_copies: list[str]  # These strays have been imported, so they do no harm, and can be set aside.


class RebuiltClub(NamedTuple):
    players_added: int
    leagues_added: int
    was_lost: bool  # It tells whether the club file was damaged or gone.


def _set_aside_command(name: str) -> Command:
    return Command("check", set_aside=name)


def _examine(store: Transaction) -> Examination:
    """Read every file of the store afresh, and return what it holds and what is wrong with it.

    The notices so far are dropped, and the games that cannot be read are noted in `store.unreadable`.
    """
    game_survey = store.summaries.survey(trust_cache=False, let_go=True)
    tournament_survey = store.tournaments.survey()
    other_damage = [*tournament_survey.damaged, *_damaged_receipts(store), *damaged_requests(store.files)]
    store.notices.clear()  # They would say again what the findings say.
    store.leave_out(game_survey.unreadable)

    games = [game for game in game_survey.games if not game.deleted]
    tournaments = [tournament for tournament in tournament_survey.tournaments if tournament.is_live]
    damage = [*store.damage.values(), *game_survey.damaged, *other_damage]
    strays = game_survey.strays + tournament_survey.strays

    findings = [_damaged_file_finding(error) for error in damage]
    findings += [_stray_file_finding(store, stray) for stray in strays if not stray.imported]
    findings += [_missing_game_finding(game_id) for game_id in game_survey.missing]
    findings += _find_replaced_tables(store, tournaments, game_survey.games)
    # Whole files can still disagree with each other, as when some are restored from an older backup.
    findings += _find_names_the_club_lacks(store, games, tournaments)
    findings += _find_players_in_two_seats(games)
    findings += _find_deleted_tables(store, games, tournaments)
    if not _has_damaged_tournament(findings):
        findings += _find_games_their_tournament_lacks(store, games, tournaments)
    imported_copies = [stray.name for stray in strays if stray.imported]
    return Examination(games, tournaments, findings, imported_copies)


def _damaged_receipts(store: Transaction) -> list[DamagedFileError]:
    """Return an error for each receipt of an import that cannot be read."""
    errors = []
    for number in store.receipts.numbers():
        try:
            store.receipts.load(number)
        except DamagedFileError as error:
            errors.append(error)
    return errors


def _has_damaged_tournament(findings: Iterable[Finding]) -> bool:
    return any(finding.kind == "damaged" and finding.file.startswith("tournaments/") for finding in findings)


def _damaged_file_finding(error: DamagedFileError) -> Finding:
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
    return Finding("damaged", error.name, error.cause, paragraph(way_out, _export_remedy()))


def _stray_file_finding(store: Transaction, stray: Stray) -> Finding:
    way_out: Text = remedy("To move it out of the way: {command}", command=_set_aside_command(stray.name))
    can_be_imported = ".json" in stray.name and not stray.name.startswith("state")
    if can_be_imported:
        import_it = remedy(
            "It may hold what another laptop did. To add that: {command}",
            command=Command("import", store.root / stray.name),
        )
        way_out = paragraph(import_it, way_out)
    return Finding("stray", stray.name, stray.cause, way_out)


def _missing_game_finding(game_id: int) -> Finding:
    way_out = remedy(
        "Put it back from a copy of the folder, or accept that it is gone: {command}",
        command=_set_aside_command(game_file(game_id)),
    )
    return Finding("missing", game_file(game_id), missing_games([game_id]), paragraph(way_out, _export_remedy()))


def _find_replaced_tables(store: Transaction, tournaments: list[Tournament], games: list[Summary]) -> Iterator[Finding]:
    """Yield a finding for each table whose file holds another game than the one that was seated there."""
    games_by_id = {game.id: game for game in games}
    for tournament in tournaments:
        for seated_round in tournament.seated:
            for game_id in seated_round.games:
                if game_id in games_by_id and not seated_round.has(games_by_id[game_id]):
                    error = replaced_table_error(store, tournament, seated_round, game_id)
                    yield _replaced_table_finding(error)


def _replaced_table_finding(error: DamagedFileError) -> Finding:
    way_out = remedy(
        "Import a conflicted copy of that file, or an export that has the table: {command}",
        command=Command("import", _("FILE")),
    )
    give_up = remedy(
        "If there is none, that table's players can be counted as having missed the round: {command}",
        command=_set_aside_command(error.name),
    )
    return Finding("missing", error.name, error.cause, paragraph(way_out, give_up))


def _find_names_the_club_lacks(
    store: Transaction, games: list[Summary], tournaments: list[Tournament]
) -> Iterator[Finding]:
    """Yield one finding if the roster lacks players or leagues that are in use, unless its file is damaged anyway."""
    roster = store.roster
    players = _players_in_use(store, games, tournaments)
    unknown_names = [player.name for player in players if player.id not in roster.players]
    unknown_names += [game.league.name for game in games if game.league and game.league.id not in roster.leagues]
    if unknown_names and CLUB not in store.damage:
        problem = _("The club file lacks {names}, which games refer to.", names=listed(dict.fromkeys(unknown_names)))
        way_out = remedy("To add them: {command}", command=Command("check", rebuild_club=True))
        yield Finding("incomplete_club", CLUB, problem, way_out)


def _find_players_in_two_seats(games: list[Summary]) -> Iterator[Finding]:
    """Yield a finding for each game in which two opponents have been merged into one player."""
    for game in games:
        players = {result.player for result in game.results}
        if len(players) < len(game.results):
            problem = _("Game {game} has one player in two seats.", game=game.id)
            way_out = remedy("See: {command}", command=Command("player unmerge", help=True))
            yield Finding("merged_opponents", game_file(game.id), problem, way_out)


def _find_deleted_tables(store: Transaction, games: list[Summary], tournaments: list[Tournament]) -> Iterator[Finding]:
    """Yield a finding for each deleted game that is still a table of a tournament."""
    not_deleted = {game.id for game in games} | (store.unreadable or set())
    for tournament in tournaments:
        for game_id in _seated_game_ids(tournament):
            if game_id not in not_deleted:
                problem = _("Game {game} is deleted, but is seated in {name}.", game=game_id, name=tournament.name)
                yield _stray_game_finding(game_id, problem)


def _find_games_their_tournament_lacks(
    store: Transaction, games: list[Summary], tournaments: list[Tournament]
) -> Iterator[Finding]:
    """Yield a finding for each table that no tournament has seated, unless its tournament has been set aside."""
    seated_ids: set[int] = set()
    for tournament in tournaments:
        seated_ids.update(_seated_game_ids(tournament))
    for game in games:
        if game.table is None or game.id in seated_ids:
            continue
        if store.has_file(f"set-aside/tournaments/{game.table.tournament.id}.json"):
            continue
        problem = _(
            "Game {game} is not in the file of its tournament, {name}.", game=game.id, name=game.table.tournament.name
        )
        yield _stray_game_finding(game.id, problem)


def _seated_game_ids(tournament: Tournament) -> Iterator[int]:
    for seated_round in tournament.seated:
        yield from seated_round.games


def _stray_game_finding(game_id: int, problem: str) -> Finding:
    """Return the finding for a game that disagrees with its tournament's file."""
    way_out = remedy(
        "Put the tournament's file back from a backup, or set the game aside: {command}",
        command=_set_aside_command(game_file(game_id)),
    )
    return Finding("stray", game_file(game_id), problem, way_out)


def _players_in_use(store: Transaction, games: list[Summary], tournaments: list[Tournament]) -> list[Ref]:
    """Return the player of every seat and of every tournament entry. The latest name of each comes first."""
    players: list[Ref] = []
    for game in reversed(games):
        players += [result.player for result in game.results]
    for tournament in tournaments:
        players += [store.roster.identify(entrant.player) for entrant in tournament.entrants]
    return players


@reading
def check(store: Transaction) -> Examination:
    """Examine the store in the strictest way, and return what it holds and what is wrong. Nothing is mended."""
    store.begin_thoroughly()
    return _examine(store)


@writing
def set_aside(store: Transaction, name: str) -> Path:
    """Move a file that `check` finds fault with to set-aside/, and return its new path.

    If it is a table's game, the table is also taken out of its tournament. Any other name is refused.
    """
    examination = _examine(store)
    file = _file_to_set_aside(examination, name)
    if file is None:
        message = sentences(
            _("{file} is not a file that can be set aside.", file=name),
            remedy("See what there is to mend: {command}", command=Command("check")),
        )
        raise YatzyError("not_damaged", message)
    for tournament in examination.tournaments:
        _drop_table(store, tournament, file)
    store.commit()  # This comes first, so that a kill in between leaves the file where the next check finds it.
    return store.root / store.set_aside(file)


def _file_to_set_aside(examination: Examination, name: str) -> str | None:
    """Return the path within the store that a typed name means, or None if it means no file that can be set aside."""
    typed = name.replace("\\", "/")
    harmless = [Finding("stray", copy, problem="", way_out="") for copy in examination.imported_copies]
    for finding in examination.findings + harmless:
        if _is_name_of_file(finding.file, typed):
            can_be_set_aside = finding.kind in ("damaged", "stray", "missing") and finding.file != CLUB
            return finding.file if can_be_set_aside else None
    return None


def _drop_table(store: Transaction, tournament: Tournament, file: str) -> None:
    """Take the game in that file out of the tournament, if it is one of its tables.

    The table then counts as not played, and the tournament can go on.
    """
    rounds = []
    for seated_round in tournament.seated:
        other_games = tuple(game_id for game_id in seated_round.games if game_file(game_id) != file)
        rounds.append(seated_round._replace(games=other_games))
    if tuple(rounds) != tournament.seated:
        store.tournaments.save(tournament._replace(seated=tuple(rounds)))
        store.notices.append(_("In {name}, that table's players now miss the round.", name=tournament.name))


@writing
def rebuild_club(store: Transaction) -> RebuiltClub:
    """Add the players and leagues that games refer to, and that the roster lacks. A damaged club file is set aside."""
    examination = _examine(store)
    roster = store.roster
    was_lost = CLUB in store.damage
    players_before = len(roster.players)
    leagues_before = len(roster.leagues)
    for player in _players_in_use(store, examination.games, examination.tournaments):
        if player.id not in roster.players:
            name = _pick_unused_name(store, player.name, roster.players.values())
            roster.put(Player(player.id, name))
    for game in reversed(examination.games):
        if game.league and game.league.id not in roster.leagues:
            name = _pick_unused_name(store, game.league.name, roster.live_leagues())
            roster.put(League(game.league.id, name, game.rules))
    if was_lost:
        if store.has_file(CLUB):
            kept_as = store.root / store.set_aside(CLUB)
            store.notices.append(_("The damaged file is kept as {file}.", file=kept_as))
        del store.damage[CLUB]
        roster.changed = True
    return RebuiltClub(len(roster.players) - players_before, len(roster.leagues) - leagues_before, was_lost)


def _pick_unused_name(store: Transaction, name: str, others: Iterable[Player | League]) -> str:
    """Return the name if none of the others has it. Otherwise return a variant of it, and add a notice."""
    unused = free_name(name, {name_key(other.name) for other in others})
    if unused != name:
        store.notices.append(_("Two were called {name}, so the earlier one is now {other}.", name=name, other=unused))
    return unused


def _is_name_of_file(file: str, typed: str) -> bool:
    """Tell whether the typed path means the file. It may have more leading folders than the file's path, or fewer."""
    return f"/{typed}".endswith(f"/{file}") or file.endswith(f"/{typed}")


def _export_remedy() -> Remedy:
    return remedy("After that, an export brings back what it has: {command}", command=Command("import", _("FILE")))
