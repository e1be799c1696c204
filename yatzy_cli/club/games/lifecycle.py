"""Starting, picking, moving and deleting games."""

import contextlib
import datetime
from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base import clock
from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy, sentences, warning
from yatzy_cli.club.games.access import being_played, open_game, refuse_unless_latest
from yatzy_cli.club.leagues.closing import minding_ended_seasons
from yatzy_cli.club.leagues.enrolment import doubt_no_season, enrol_list, league_for, league_meant, league_rules
from yatzy_cli.club.use_case import Club, reading, writing
from yatzy_cli.core.game.detail_keys import brought_back, edited, set_apart, uid_once_restored
from yatzy_cli.core.game.facts import MAX_PLAYERS, EarlierGame, Game
from yatzy_cli.core.game.slips import same_sheet, unlikely_date, unlikely_rules
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.league.club_keys import roster_of
from yatzy_cli.core.league.club_repairs import with_strangers
from yatzy_cli.core.names import MAX_REMARK, Ref, clean_name
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.exchange.rule_files import RulesChoice
from yatzy_cli.store.damage import DamagedFileError
from yatzy_cli.store.games import new_id
from yatzy_cli.store.scanning import tell_of_conflict_copies
from yatzy_cli.store.transaction import Transaction
from yatzy_cli.store.watching import version_of

_GAMES_BEFORE = 5


class Setup(NamedTuple):
    """The options that a new game is made with."""

    rules: RulesChoice = RulesChoice()
    league: str | None = None
    date: datetime.date | None = None

    def league_in(self, store: Transaction) -> str | None:
        return None if self.league is None else league_meant(store, self.league)

    def rules_in(self, store: Transaction) -> Rules:
        rules = self.rules.resolve(league_rules(store, self.league_in(store)))
        store.notices += unlikely_rules(rules) if self.rules.name else []
        return rules

    def date_in(self, store: Transaction) -> datetime.date:
        return date_meant(store, self.date) if self.date else clock.day_of_play()


def date_meant(store: Transaction, typed: datetime.date) -> datetime.date:
    """Return the date for a game that is made or moved."""
    answer = store.doubt(unlikely_date(typed, clock.calendar_day()))
    return datetime.date.fromisoformat(answer) if answer else typed


def refuse_crowd(players: int) -> None:
    if players > MAX_PLAYERS:
        message = _(
            "A game takes at most {limit} players, not {count}. Make it a tournament.", limit=MAX_PLAYERS, count=players
        )
        raise YatzyError("too_many_players", message)


def blank_game(store: Transaction, seats: Sequence[Ref], rules: Rules, date: datetime.date | None) -> Game:
    return being_played(Game(store.new_game_id(), new_id(16), date, rules, tuple(seats)))


def set_up(store: Transaction, players: Sequence[Ref], setup: Setup, rules: Rules) -> Game:
    if not players:
        raise UsageError(_("Name the players."))
    refuse_crowd(len(players))
    game = blank_game(store, players, rules, setup.date_in(store))
    if setup.league is None:
        _tell_of_no_league(store, game)
        return game
    game = game._replace(league=league_for(store, setup.league, rules))
    doubt_no_season(store, game.league, game.date)
    return game


def _tell_of_no_league(store: Transaction, game: Game) -> None:
    """Say that the game is in no league, if the games before it are all in one."""
    ids = range(game.id - 1, max(0, game.id - 1 - _GAMES_BEFORE), -1) if store.roster.leagues else ()
    leagues = {state.league for at in ids if (state := readable_game(store, at)) and not state.game.table}
    if len(leagues) == 1 and (name := leagues.pop()):
        way_out = remedy(
            "To put it in {name}: {command}", name=name, command=Command("edit", game=game.id, league=name)
        )
        store.notices.append(warning(sentences(_("Game {game} counts in no league.", game=game.id), way_out)))


def saved_game(store: Transaction, game: Game) -> GameState:
    store.save_game(game)
    return store.state_of(game)


def doubt_same_sheet(store: Transaction, state: GameState) -> None:
    # A tournament's table has a seat for each sheet, so it cannot count twice.
    if state.finished and not state.game.table:
        store.doubt(same_sheet(state, store.summaries.survey().games))


def readable_game(store: Transaction, game_id: int) -> GameState | None:
    """Return the game, or None if it cannot be read.

    A notice about another game must never stand in the way of this one.
    """
    with contextlib.suppress(DamagedFileError):
        state = store.game(game_id)
        return None if state is None or state.game.deleted else state
    return None


@writing
def new_game(store: Transaction, names: Sequence[str], setup: Setup) -> GameState:
    return start(store, names, setup, setup.rules_in(store))


def start(store: Transaction, names: Sequence[str], setup: Setup, rules: Rules) -> GameState:
    refuse_crowd(len(names))
    game = set_up(store, enrol_list(store, names), setup, rules)
    if (last := readable_game(store, store.bookmarks.current)) and last.written and not last.finished:
        command = Command("play", game=last.game.id)
        store.notices.append(
            sentences(
                _("Game {game} is not finished.", game=last.game.id),
                remedy("To go back to it: {command}", command=command),
            )
        )
    store.make_current(game.id)
    return saved_game(store, game)


@writing
def rematch(store: Transaction, game_id: int) -> GameState:
    """Start the game's rematch, or return the one that is being played."""
    played = open_game(store, game_id)
    refuse_in_tournament(played, "next")
    started = readable_game(store, played.game.local.rematch) if played.game.local.rematch else None
    if started and not started.finished:
        store.make_current(started.game.id)
        return started
    if not played.rematch_order:
        raise YatzyError(
            "game_not_finished",
            _("A rematch follows a finished game, and game {game} is not finished.", game=played.game.id),
        )
    state = start(store, played.rematch_order, Setup(league=played.league), played.rules)
    state = saved_game(store, state.game.with_local(rematch_of=EarlierGame(played.game.id, played.game.uid)))
    latest = store.bookmarks.latest
    store.save_game(played.game.followed_by(state.game.id))
    store.move_bookmarks(latest=latest)
    return state


@reading
def look(store: Transaction, game_id: int | None) -> GameState:
    return open_game(store, game_id)


@reading
def look_for_a_report(store: Transaction, game_id: int | None) -> GameState:
    tell_of_conflict_copies(store)
    return open_game(store, game_id)


def game_version(club: Club, game_id: int) -> object:
    """Return a value that changes whenever the game does. It takes no lock, so a screen can keep asking."""
    return version_of(club.folder, game_id)


@writing
def resume(store: Transaction, game_id: int) -> GameState:
    state = open_game(store, game_id)
    store.make_current(game_id)
    return saved_game(store, being_played(state.game))


def refuse_in_tournament(state: GameState, command: str) -> None:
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
    state = open_game(store, game_id)
    refuse_in_tournament(state, "cancel")
    return saved_game(store, edited(state.game, deleted=True))


@writing
@minding_ended_seasons
def restore(store: Transaction, game_id: int) -> GameState:
    state = open_game(store, game_id, deleted_too=True)
    if not (state.game.deleted and state.game.standing_entries()):
        refuse_in_tournament(state, "cancel")
    if not state.game.deleted:
        raise YatzyError("not_deleted", _("Game {game} is not deleted, so there is nothing to restore.", game=game_id))
    if len({player.id for player in state.players}) < len(state.players):
        cause = _("Two players of game {game} have since been merged.", game=game_id)
        raise YatzyError(
            "players_merged", sentences(cause, remedy("First use {command}.", command=Command("player unmerge")))
        )
    game = state.game
    if game.table:
        store.notices.append(
            _(
                "Its round is no longer part of {name}, so it is restored as a game by itself.",
                name=game.table.tournament.name,
            )
        )
        if game.unimported and game.origin and game.origin.fingerprint != game.uid:  # Importing again seats it again.
            game = game._replace(table=None)
        else:
            uid = uid_once_restored(game.uid)
            is_taken = any(game.uid == uid for game in store.summaries.survey().games)
            game = set_apart(game, new_id(16) if is_taken else uid)._replace(deleted=False)
    if state.league and league_rules(store, state.league) not in (None, game.rules):
        store.notices.append(
            _("{league} now has other rules, so the game is restored outside it.", league=state.league)
        )
        game = edited(game, league=None)
    # Taking an import back removes the players and leagues that only it had.
    leagues = [(game.league, game.rules)] if game.league else []
    store.replace_roster(roster_of(with_strangers(store.roster, game.seats, leagues)))
    restored = saved_game(store, brought_back(game).in_place_of(state.game))
    doubt_same_sheet(store, restored)
    return restored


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
    if game_id is None:
        typed = {"date": date, "league": league, "no_league": no_league or None, "note": note}
        refuse_unless_latest("ambiguous_game", store, lambda game: [Command("edit", game=game, **typed)])
    state = open_game(store, game_id)
    game = state.game
    if date and date != game.date:
        game = game._replace(date=date_meant(store, date))
    if no_league or league is not None:
        game = game._replace(league=None if league is None else league_for(store, league, game.rules))
    if note is not None:
        game = game._replace(note=clean_name(note, MAX_REMARK) if note.strip() else None)
    if (game.league, game.date) != (state.game.league, state.game.date):
        doubt_no_season(store, store.roster.league_of(game.league), game.date)
    after = saved_game(store, edited(state.game, date=game.date, league=game.league, note=game.note))
    if game.date != state.game.date:
        doubt_same_sheet(store, after)
    return after
