"""Start, pick, edit, delete and restore games.

`store.doubt` notes a question about a likely slip, and returns the answer's value at once. That is empty for
"as typed", and while there is no answer. Nothing is saved until the use case is run again with every answer.
To enrol a name is to find its player in the club, or else to add one.
`game.table` is set only for a tournament's game. A game's uid identifies it across stores, and its id only in this one.
"""

import contextlib
import datetime
from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base import clock
from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy, sentences, warning
from yatzy_cli.club.games.access import being_played, open_game, refuse_unless_latest
from yatzy_cli.club.leagues.ended_seasons import minding_ended_seasons
from yatzy_cli.club.leagues.enrolment import (
    doubt_no_season,
    enrol_list,
    find_or_create_league,
    league_name_meant,
    league_rules,
)
from yatzy_cli.club.use_case import Club, reading, writing
from yatzy_cli.core.game.detail_keys import brought_back, edited, set_apart, uid_once_restored
from yatzy_cli.core.game.facts import MAX_PLAYERS, EarlierGame, Game
from yatzy_cli.core.game.slips import same_sheet, unlikely_date, unlikely_rules
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.league.club_keys import roster_of
from yatzy_cli.core.league.club_repairs import history_with_unknowns
from yatzy_cli.core.names import MAX_REMARK, Ref, clean_name
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.exchange.rule_files import RulesChoice
from yatzy_cli.store.damage import DamagedFileError
from yatzy_cli.store.games import new_id
from yatzy_cli.store.scanning import tell_of_conflict_copies
from yatzy_cli.store.transaction import Transaction
from yatzy_cli.store.watching import game_file_version

_GAMES_BEFORE = 5  # So many earlier games are looked at, to see whether a new one's league was forgotten.


class Setup(NamedTuple):
    """The options that a new game is made with, as they were typed. Its methods settle them against the store."""

    rules: RulesChoice = RulesChoice()
    league: str | None = None
    date: datetime.date | None = None

    def league_in(self, store: Transaction) -> str | None:
        """Return the name of the league that is meant, which may be a new one, or None if none was given."""
        return None if self.league is None else league_name_meant(store, self.league)

    def rules_in(self, store: Transaction) -> Rules:
        """Return the rules that were chosen, by default the league's. Named rules that look odd get a notice."""
        rules_of_league = league_rules(store, self.league_in(store))
        rules = self.rules.resolve(rules_of_league)
        if self.rules.name:
            store.notices += unlikely_rules(rules)
        return rules

    def date_in(self, store: Transaction) -> datetime.date:
        """Return the date that is meant, by default today's."""
        return date_meant(store, self.date) if self.date else clock.day_of_play()


def date_meant(store: Transaction, typed: datetime.date) -> datetime.date:
    """Return the date for a game that is made or moved. If the typed one is unlikely, the user may pick another."""
    answer = store.doubt(unlikely_date(typed, clock.calendar_day()))
    return datetime.date.fromisoformat(answer) if answer else typed


def refuse_crowd(players: int) -> None:
    if players > MAX_PLAYERS:
        message = _(
            "A game takes at most {limit} players, not {count}. Make it a tournament.", limit=MAX_PLAYERS, count=players
        )
        raise YatzyError("too_many_players", message)


def blank_game(store: Transaction, seats: Sequence[Ref], rules: Rules, date: datetime.date | None) -> Game:
    """Return a game with the next id and no entries. It is not saved yet."""
    game_id = store.new_game_id()
    uid = new_id(16)
    return being_played(Game(game_id, uid, date, rules, tuple(seats)))


def set_up_game(store: Transaction, players: Sequence[Ref], setup: Setup, rules: Rules) -> Game:
    """Return a new game for these players, with the setup's date and league. It is not saved yet.

    A league that is new is added to the club. The user is asked about an unlikely date, or one in no season.
    """
    if not players:
        raise UsageError(_("Name the players."))
    refuse_crowd(len(players))
    game = blank_game(store, players, rules, setup.date_in(store))
    if setup.league is None:
        _tell_of_no_league(store, game)
        return game
    game = game._replace(league=find_or_create_league(store, setup.league, rules))
    doubt_no_season(store, game.league, game.date)
    return game


def _tell_of_no_league(store: Transaction, game: Game) -> None:
    """Say that the game is in no league, if the games before it are all in one. A tournament's games do not count."""
    if not store.roster.leagues:
        return
    earliest_id = max(1, game.id - _GAMES_BEFORE)
    league_names = set()
    for earlier_id in reversed(range(earliest_id, game.id)):
        earlier = readable_game(store, earlier_id)
        if earlier and not earlier.game.table:
            league_names.add(earlier.league)
    if len(league_names) == 1 and (name := league_names.pop()):
        command = Command("edit", game=game.id, league=name)
        way_out = remedy("To put it in {name}: {command}", name=name, command=command)
        cause = _("Game {game} counts in no league.", game=game.id)
        store.notices.append(warning(sentences(cause, way_out)))


def save_and_get_state(store: Transaction, game: Game) -> GameState:
    store.save_game(game)
    return store.state_of(game)


def doubt_same_sheet(store: Transaction, state: GameState) -> None:
    """Ask whether a sheet was typed twice, if a finished game has the date, players and totals of another."""
    # A tournament's table has a seat for each sheet, so it cannot count twice.
    if state.finished and not state.game.table:
        store.doubt(same_sheet(state, store.summaries.survey().games))


def readable_game(store: Transaction, game_id: int) -> GameState | None:
    """Return the game, or None if it is unknown, deleted or damaged.

    A notice about another game must never stand in the way of this one.
    """
    with contextlib.suppress(DamagedFileError):
        state = store.game(game_id)
        return None if state is None or state.game.deleted else state
    return None


@writing
def new_game(store: Transaction, names: Sequence[str], setup: Setup) -> GameState:
    """Start a game under the setup's rules, make it the current one, and return it."""
    return start(store, names, setup, setup.rules_in(store))


def start(store: Transaction, names: Sequence[str], setup: Setup, rules: Rules) -> GameState:
    """Enrol the named players, save a new game for them, and make it the current one."""
    refuse_crowd(len(names))
    players = enrol_list(store, names)
    game = set_up_game(store, players, setup, rules)
    _tell_of_unfinished_current_game(store)
    store.make_current(game.id)
    return save_and_get_state(store, game)


def _tell_of_unfinished_current_game(store: Transaction) -> None:
    current = readable_game(store, store.bookmarks.current)
    if current and current.written and not current.finished:
        cause = _("Game {game} is not finished.", game=current.game.id)
        way_out = remedy("To go back to it: {command}", command=Command("play", game=current.game.id))
        store.notices.append(sentences(cause, way_out))


@writing
def rematch(store: Transaction, game_id: int) -> GameState:
    """Start the game's rematch, or return the one that is being played. Either becomes the current game."""
    played = open_game(store, game_id)
    refuse_in_tournament(played, "next")
    rematch_id = played.game.local.rematch
    started = readable_game(store, rematch_id) if rematch_id else None
    if started and not started.finished:
        store.make_current(started.game.id)
        return started
    if not played.rematch_order:
        raise YatzyError(
            "game_not_finished",
            _("A rematch follows a finished game, and game {game} is not finished.", game=played.game.id),
        )
    state = start(store, played.rematch_order, Setup(league=played.league), played.rules)
    earlier = EarlierGame(played.game.id, played.game.uid)
    state = save_and_get_state(store, state.game.with_local(rematch_of=earlier))
    # Noting the rematch on the earlier game must not make that one the game that was changed last.
    latest = store.bookmarks.latest
    store.save_game(played.game.followed_by(state.game.id))
    store.move_bookmarks(latest=latest)
    return state


@reading
def read_game(store: Transaction, game_id: int | None) -> GameState:
    """Return the game with this id, or with None the current one."""
    return open_game(store, game_id)


@reading
def read_game_for_report(store: Transaction, game_id: int | None) -> GameState:
    """Return the game as `read_game` does, with a notice of any copies that a sync tool has left in the store."""
    tell_of_conflict_copies(store)
    return open_game(store, game_id)


def game_version(club: Club, game_id: int) -> object:
    """Return a value that changes whenever the game does. It takes no lock, so a screen can keep asking."""
    return game_file_version(club.folder, game_id)


@writing
def resume(store: Transaction, game_id: int) -> GameState:
    """Make the game the current one, mark it as being played, and return it."""
    state = open_game(store, game_id)
    store.make_current(game_id)
    return save_and_get_state(store, being_played(state.game))


def refuse_in_tournament(state: GameState, command: str) -> None:
    """Refuse if the game is a tournament's, and point to the `tournament` command that does the job there."""
    if table := state.game.table:
        raise YatzyError(
            "tournament_game",
            _(
                "Game {game} belongs to the tournament {name}, and cannot be changed in this way.",
                game=state.game.id,
                name=table.tournament.name,
            ),
            remedy("See: {command}", command=Command(f"tournament {command}", help=True)),
        )


@writing
@minding_ended_seasons
def delete(store: Transaction, game_id: int) -> GameState:
    """Mark the game as deleted, so that it can still be restored, and return it. Refuse a tournament's game."""
    state = open_game(store, game_id)
    refuse_in_tournament(state, "cancel")
    return save_and_get_state(store, edited(state.game, deleted=True))


@writing
@minding_ended_seasons
def restore(store: Transaction, game_id: int) -> GameState:
    """Bring a deleted game back. It comes back outside its tournament, and outside a league that has other rules."""
    state = open_game(store, game_id, deleted_too=True)
    _refuse_unless_restorable(state)
    game = state.game
    if game.table:
        notice = _(
            "Its round is no longer part of {name}, so it is restored as a game by itself.",
            name=game.table.tournament.name,
        )
        store.notices.append(notice)
        game = _without_its_tournament(store, game)
    if state.league and league_rules(store, state.league) not in (None, game.rules):
        store.notices.append(
            _("{league} now has other rules, so the game is restored outside it.", league=state.league)
        )
        game = edited(game, league=None)
    _add_missing_names_to_roster(store, game)
    # `in_place_of` raises the version, so that a screen that still shows the deleted game cannot write to it.
    restored = save_and_get_state(store, brought_back(game).in_place_of(state.game))
    doubt_same_sheet(store, restored)
    return restored


def _refuse_unless_restorable(state: GameState) -> None:
    """Refuse a game that is not deleted, a tournament's game with no entries, and one whose players were merged."""
    game = state.game
    is_deleted_with_entries = game.deleted and game.standing_entries()
    if not is_deleted_with_entries:
        refuse_in_tournament(state, "cancel")
    if not game.deleted:
        raise YatzyError("not_deleted", _("Game {game} is not deleted, so there is nothing to restore.", game=game.id))
    player_ids = {player.id for player in state.players}
    if len(player_ids) < len(state.players):
        cause = _("Two players of game {game} have since been merged.", game=game.id)
        way_out = remedy("First use {command}.", command=Command("player unmerge"))
        raise YatzyError("players_merged", sentences(cause, way_out))


def _without_its_tournament(store: Transaction, game: Game) -> Game:
    """Return a tournament's deleted game as a game by itself, which as a rule takes a new uid."""
    if game.unimported and game.origin and game.origin.fingerprint != game.uid:
        return game._replace(table=None)  # It keeps its uid, and importing again seats it again.
    uid = uid_once_restored(game.uid)
    if any(other.uid == uid for other in store.summaries.survey().games):
        uid = new_id(16)
    return set_apart(game, uid)._replace(deleted=False)


def _add_missing_names_to_roster(store: Transaction, game: Game) -> None:
    """Add the game's players and league, if the club lacks them.

    Taking an import back removes the players and leagues that only it had.
    """
    on_the_board = [player.ref for player in GameState(game).players]
    leagues = [(game.league, game.rules)] if game.league else []
    history = history_with_unknowns(store.roster, on_the_board, leagues)
    store.replace_roster(roster_of(history))


@writing
@minding_ended_seasons
def edit(
    store: Transaction,
    game_id: int | None,
    *,
    date: datetime.date | None,
    league: str | None,
    no_league: bool,
    note: str | None = None,
) -> GameState:
    """Change a game's date, league or note. None leaves each as it is, and a blank note removes the note."""

    def commands_for(other_id: int) -> list[Command]:
        return [Command("edit", game=other_id, date=date, league=league, no_league=no_league or None, note=note)]

    if game_id is None:
        refuse_unless_latest("ambiguous_game", store, commands_for)
    before = open_game(store, game_id).game
    game = before
    if date and date != game.date:
        game = game._replace(date=date_meant(store, date))
    if league is not None:
        game = game._replace(league=find_or_create_league(store, league, game.rules))
    elif no_league:
        game = game._replace(league=None)
    if note is not None:
        cleaned_note = clean_name(note, MAX_REMARK) if note.strip() else None
        game = game._replace(note=cleaned_note)
    if game.league != before.league or game.date != before.date:
        doubt_no_season(store, store.roster.league_of(game.league), game.date)
    after = save_and_get_state(store, edited(before, date=game.date, league=game.league, note=game.note))
    if game.date != before.date:
        doubt_same_sheet(store, after)
    return after
