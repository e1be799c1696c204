"""Starting, recording, picking, moving and deleting games."""

import contextlib
import datetime
from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.club.games.access import add_entry, open_game, reader_for, stamped
from yatzy_cli.club.leagues.enrolment import enrol, league_for, league_rules
from yatzy_cli.club.use_case import Club, reading, writing
from yatzy_cli.core.game.facts import MAX_PLAYERS, Entry, Game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.totals import checked_result
from yatzy_cli.core.league.roster import Player
from yatzy_cli.core.names import Ref, refuse_repeats
from yatzy_cli.core.notation.turns import refuse_if_left
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.exchange.rule_files import choose_rules
from yatzy_cli.store.damage import DamagedFileError
from yatzy_cli.store.transaction import Transaction, new_id, version_of

Results = Sequence[tuple[str, tuple[int, ...]]]


class Setup(NamedTuple):
    """The options that a new game is made with."""

    rules: str | None = None
    dice: int | None = None
    columns: int | None = None
    league: str | None = None
    date: datetime.date | None = None

    def rules_in(self, store: Transaction) -> Rules:
        return choose_rules(self.rules, self.dice, self.columns, league_rules(store, self.league))


def refuse_crowd(players: int) -> None:
    if players > MAX_PLAYERS:
        message = _(
            "A game takes at most {limit} players, not {count}. Make it a tournament.", limit=MAX_PLAYERS, count=players
        )
        raise YatzyError("too_many_players", message)


def blank_game(store: Transaction, seats: Sequence[Ref], rules: Rules, date: datetime.date | None) -> Game:
    return Game(store.new_game_id(), new_id(16), date, rules, tuple(seats))


def _set_up(store: Transaction, names: Sequence[str], setup: Setup, rules: Rules) -> Game:
    refuse_crowd(len(names))
    game = blank_game(store, enrol(store, names), rules, setup.date or datetime.date.today())
    return game if setup.league is None else game._replace(league=league_for(store, setup.league, rules))


def _saved(store: Transaction, game: Game) -> GameState:
    store.save_game(game)
    return store.state_of(game)


def _readable(store: Transaction, game_id: int) -> GameState | None:
    """For a notice about another game, which must never stand in the way of this one."""
    with contextlib.suppress(DamagedFileError):
        state = store.game(game_id)
        return None if state is None or state.game.deleted else state
    return None


def _results(state: GameState) -> set[tuple[str, int]]:
    return {(player.id, player.total) for player in state.players}


@writing
def new_game(store: Transaction, names: Sequence[str], setup: Setup) -> GameState:
    return _start(store, names, setup, setup.rules_in(store))


def _start(store: Transaction, names: Sequence[str], setup: Setup, rules: Rules) -> GameState:
    game = _set_up(store, names, setup, rules)
    if (last := _readable(store, store.bookmarks.current)) and last.written and not last.finished:
        command = Command("play", "--game", last.game.id)
        store.notices.append(
            sentences(
                _("Game {game} is not finished.", game=last.game.id),
                remedy("To go back to it: {command}", command=command),
            )
        )
    store.make_current(game.id)
    return _saved(store, game)


@writing
def rematch(store: Transaction, played: GameState) -> GameState:
    return _start(store, played.rematch_order, Setup(league=played.league), played.rules)


@writing
def record_new(store: Transaction, results: Results, setup: Setup) -> GameState:
    game = _set_up(store, [name for name, _totals in results], setup, setup.rules_in(store))
    checked = (
        checked_result(game.rules, seat.name, totals) for seat, (_name, totals) in zip(game.seats, results, strict=True)
    )
    last = _readable(store, store.bookmarks.latest)
    state = _saved(store, game.after(stamped(Entry("record", results=tuple(enumerate(checked))))))
    if last and last.game.date == game.date and _results(last) == _results(state):
        command = Command("delete", game.id)
        store.notices.append(
            sentences(
                _("Game {game} has the same results.", game=last.game.id),
                remedy("If it is the same sheet: {command}", command=command),
            )
        )
    if store.has_tournaments:
        from yatzy_cli.club.tournaments.access import warn_of_open_table

        warn_of_open_table(store, state)
    return state


@writing
def record_into(store: Transaction, game_id: int, results: Results) -> GameState:
    state = open_game(store, game_id)
    reader = reader_for(store, state)
    players = [(reader.player(name), totals) for name, totals in results]
    refuse_repeats((player.id, player.name) for player, _totals in players)
    for player, _totals in players:
        refuse_if_left(state, player)
        if player.recorded or player.card.filled:
            notice = _("{name}'s earlier result of {total} is replaced.", name=player.name, total=player.total)
            store.notices.append(notice)
    checked = tuple((player.seat, checked_result(state.rules, player.name, totals)) for player, totals in players)
    return add_entry(store, state, Entry("record", results=checked))


@reading
def look(store: Transaction, game_id: int | None) -> GameState:
    return open_game(store, game_id)


def game_version(club: Club, game_id: int) -> object:
    """A value that changes whenever the game does. It takes no lock, so a screen can keep asking."""
    return version_of(club.folder, game_id)


@writing
def resume(store: Transaction, game_id: int) -> GameState:
    state = open_game(store, game_id)
    store.make_current(game_id)
    return state


def refuse_in_tournament(state: GameState, command: str) -> None:
    if table := state.game.table:
        raise YatzyError(
            "tournament_game",
            _(
                "Game {game} belongs to the tournament {name}, and cannot be changed in this way.",
                game=state.game.id,
                name=table.tournament.name,
            ),
            remedy("See: {command}", command=Command(f"tournament {command}", "--help")),
        )


@writing
def set_deleted(store: Transaction, game_id: int, deleted: bool) -> GameState:
    state = open_game(store, game_id, deleted_too=not deleted)
    refuse_in_tournament(state, "cancel")
    game = state.game._replace(deleted=deleted)
    if not deleted:
        if not state.game.deleted:
            raise YatzyError(
                "not_deleted", _("Game {game} is not deleted, so there is nothing to restore.", game=game_id)
            )
        if len({player.id for player in state.players}) < len(state.players):
            message = sentences(
                _("Two players of game {game} have since been merged.", game=game_id),
                remedy("First use {command}.", command=Command("player unmerge")),
            )
            raise YatzyError("players_merged", message)
        if state.league and league_rules(store, state.league) not in (None, game.rules):
            store.notices.append(
                _("{league} now has other rules, so the game is restored outside it.", league=state.league)
            )
            game = game._replace(league=None)
        for seat in game.seats:  # Taking an import back removes the players that only it had.
            if not (seat.id in store.roster.players or store.roster.named(seat.name)):
                store.roster.put(Player(*seat))
        game = game._replace(origin=game.origin and game.origin._replace(taken_back=False))
    return _saved(store, game)


@writing
def edit(
    store: Transaction, game_id: int | None, *, date: datetime.date | None, league: str | None, no_league: bool
) -> GameState:
    state = open_game(store, game_id)
    game = state.game._replace(date=date or state.game.date)
    if no_league or league is not None:
        game = game._replace(league=None if league is None else league_for(store, league, game.rules))
    return _saved(store, game)
