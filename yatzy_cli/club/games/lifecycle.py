"""Starting, recording, picking, moving and deleting games."""

import contextlib
import datetime
from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.club.games.access import add_entry, open_game, reader_for, stamped
from yatzy_cli.club.leagues.enrolment import enrol, league_for, league_rules
from yatzy_cli.core.game.facts import MAX_PLAYERS, Entry, Game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.totals import checked_result
from yatzy_cli.core.league.roster import Player
from yatzy_cli.core.names import Ref, refuse_repeats
from yatzy_cli.core.notation.turns import refuse_if_left
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.exchange.rule_files import choose_rules
from yatzy_cli.store.transaction import DamagedFileError, Store, Transaction, new_id

Results = Sequence[tuple[str, tuple[int, ...]]]


class Setup(NamedTuple):
    """The options that a new game is made with."""

    rules: str | None = None
    dice: int | None = None
    columns: int | None = None
    league: str | None = None
    date: datetime.date | None = None

    def rules_in(self, ledger: Transaction) -> Rules:
        return choose_rules(self.rules, self.dice, self.columns, league_rules(ledger, self.league))


def refuse_crowd(players: int) -> None:
    if players > MAX_PLAYERS:
        message = _(
            "A game takes at most {limit} players, not {count}. Make it a tournament.", limit=MAX_PLAYERS, count=players
        )
        raise YatzyError("too_many_players", message)


def blank_game(ledger: Transaction, seats: Sequence[Ref], rules: Rules, date: datetime.date | None) -> Game:
    return Game(ledger.new_game_id(), new_id(16), date, rules, tuple(seats))


def _set_up(ledger: Transaction, names: Sequence[str], setup: Setup, rules: Rules) -> Game:
    refuse_crowd(len(names))
    game = blank_game(ledger, enrol(ledger, names), rules, setup.date or datetime.date.today())
    return game if setup.league is None else game._replace(league=league_for(ledger, setup.league, rules))


def _saved(ledger: Transaction, game: Game) -> GameState:
    ledger.save_game(game)
    return ledger.state_of(game)


def _readable(ledger: Transaction, game_id: int) -> GameState | None:
    """For a notice about another game, which must never stand in the way of this one."""
    with contextlib.suppress(DamagedFileError):
        state = ledger.game(game_id)
        return None if state is None or state.game.deleted else state
    return None


def _results(state: GameState) -> set[tuple[str, int]]:
    return {(player.id, player.total) for player in state.players}


def new_game(store: Store, names: Sequence[str], setup: Setup, rules: Rules | None = None) -> GameState:
    with store.open(writing=True) as ledger:
        game = _set_up(ledger, names, setup, rules or setup.rules_in(ledger))
        if (last := _readable(ledger, ledger.bookmarks.current)) and last.written and not last.finished:
            command = f"yatzy play --game {last.game.id}"
            ledger.notices.append(
                _("Game {game} is not finished. To go back to it: {command}", game=last.game.id, command=command)
            )
        ledger.make_current(game.id)
        return _saved(ledger, game)


def rematch_order(state: GameState) -> list[str]:
    """The same table again, with the next player starting."""
    return [player.name for player in (*state.players[1:], state.players[0]) if not player.left]


def rematch(store: Store, state: GameState) -> GameState:
    return new_game(store, rematch_order(state), Setup(league=state.league), state.rules)


def record_new(store: Store, results: Results, setup: Setup) -> GameState:
    with store.open(writing=True) as ledger:
        game = _set_up(ledger, [name for name, _totals in results], setup, setup.rules_in(ledger))
        checked = (
            checked_result(game.rules, seat.name, totals)
            for seat, (_name, totals) in zip(game.seats, results, strict=True)
        )
        last = _readable(ledger, ledger.bookmarks.latest)
        state = _saved(ledger, game.after(stamped(Entry("record", results=tuple(enumerate(checked))))))
        if last and last.game.date == game.date and _results(last) == _results(state):
            command = f"yatzy delete {game.id}"
            ledger.notices.append(
                _(
                    "Game {game} has the same results. If it is the same sheet: {command}",
                    game=last.game.id,
                    command=command,
                )
            )
        if ledger.folder.exists("tournaments"):
            from yatzy_cli.club.tournaments.access import warn_of_open_table

            warn_of_open_table(ledger, state)
        return state


def record_into(store: Store, game_id: int, results: Results) -> GameState:
    with store.open(writing=True) as ledger:
        state = open_game(ledger, game_id)
        reader = reader_for(ledger, state)
        players = [(reader.player(name), totals) for name, totals in results]
        refuse_repeats((player.id, player.name) for player, _totals in players)
        for player, _totals in players:
            refuse_if_left(state, player)
            if player.recorded or player.card.filled:
                notice = _("{name}'s earlier result of {total} is replaced.", name=player.name, total=player.total)
                ledger.notices.append(notice)
        checked = tuple((player.seat, checked_result(state.rules, player.name, totals)) for player, totals in players)
        return add_entry(ledger, state, Entry("record", results=checked))


def look(store: Store, game_id: int | None) -> GameState:
    with store.open() as ledger:
        return open_game(ledger, game_id)


def resume(store: Store, game_id: int) -> GameState:
    with store.open(writing=True) as ledger:
        state = open_game(ledger, game_id)
        ledger.make_current(game_id)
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
            _("See: {command}", command=f"yatzy tournament {command} --help"),
        )


def set_deleted(store: Store, game_id: int, deleted: bool) -> GameState:
    with store.open(writing=True) as ledger:
        state = open_game(ledger, game_id, deleted_too=not deleted)
        refuse_in_tournament(state, "cancel")
        game = state.game._replace(deleted=deleted)
        if not deleted:
            if not state.game.deleted:
                raise YatzyError(
                    "not_deleted", _("Game {game} is not deleted, so there is nothing to restore.", game=game_id)
                )
            if len({player.id for player in state.players}) < len(state.players):
                message = _(
                    "Two players of game {game} have since been merged. First use yatzy player unmerge.", game=game_id
                )
                raise YatzyError("players_merged", message)
            if state.league and league_rules(ledger, state.league) not in (None, game.rules):
                ledger.notices.append(
                    _("{league} now has other rules, so the game is restored outside it.", league=state.league)
                )
                game = game._replace(league=None)
            for seat in game.seats:  # Taking an import back removes the players that only it had.
                if not (seat.id in ledger.roster.players or ledger.roster.named(seat.name)):
                    ledger.roster.put(Player(*seat))
            game = game._replace(origin=game.origin and game.origin._replace(taken_back=False))
        return _saved(ledger, game)


def edit(
    store: Store, game_id: int | None, *, date: datetime.date | None, league: str | None, no_league: bool
) -> GameState:
    with store.open(writing=True) as ledger:
        state = open_game(ledger, game_id)
        game = state.game._replace(date=date or state.game.date)
        if no_league or league is not None:
            game = game._replace(league=None if league is None else league_for(ledger, league, game.rules))
        return _saved(ledger, game)
