"""Lists of games, statistics and high scores."""

from typing import NamedTuple

from yatzy_cli.club.use_case import reading
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.aftermath import Aftermath, moves, personal_bests, records_beaten
from yatzy_cli.core.league.highscores import Record, highscores
from yatzy_cli.core.league.roster import DEFAULT_ORDER, League
from yatzy_cli.core.league.selection import Period, Selection
from yatzy_cli.core.league.statistics import Statistics, statistics
from yatzy_cli.core.names import Ref, name_key
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.exchange.rule_files import choose_rules, load_rules
from yatzy_cli.store.transaction import Transaction


class Filter(NamedTuple):
    league: str | None = None
    period: Period = Period()
    player: str | None = None
    rules: str | None = None
    dice: int | None = None
    columns: int | None = None

    def asked_rules(self) -> Rules | None:
        asked = self.rules, self.dice, self.columns
        return None if asked == (None, None, None) else choose_rules(*asked)


def league_or_tournament(store: Transaction, name: str) -> League | Tournament:
    if not store.whole_roster().find_league(name) and store.has_tournaments:
        for tournament in store.tournaments.live():
            if name_key(tournament.name) == name_key(name):
                return tournament
    return store.roster.league(name)


def _narrowed(
    store: Transaction, games: list[Summary], wanted: Filter
) -> tuple[list[Summary], League | Tournament | None, Ref | None]:
    scope = None if wanted.league is None else league_or_tournament(store, wanted.league)
    player = None if wanted.player is None else store.whole_roster().player(wanted.player).ref
    if isinstance(scope, Tournament):
        games = [game for game in games if game.table and game.table.tournament.id == scope.id]
    elif scope:
        games = [game for game in games if game.league == scope.ref]
    return wanted.period.select(games), scope, player


@reading
def list_games(store: Transaction, wanted: Filter, *, deleted: bool = False) -> list[Summary]:
    games, _league, player = _narrowed(store, store.summaries.live(deleted=deleted), wanted)
    return [game for game in games if player is None or any(result.player == player for result in game.results)]


def select(store: Transaction, games: list[Summary], wanted: Filter) -> Selection:
    """The finished games under one rule set: the one asked for, the league's, or that of the latest game."""
    games, scope, player = _narrowed(store, games, wanted)
    league = scope if isinstance(scope, League) else None
    finished = [game for game in games if game.finished and game.stayed]
    own = [game for game in finished if any(result.player == player for result in game.stayed)] if player else finished
    latest = max(own, key=lambda game: game.when, default=None)
    usual = scope.rules if scope else latest and latest.rules
    rules = wanted.asked_rules() or usual
    return Selection(
        scope and scope.name,
        player,
        wanted.period,
        rules,
        [game for game in finished if game.rules == rules],
        sum(game.rules != rules for game in own),
        store.roster.guests(league),
        league.rank_by if league else DEFAULT_ORDER,
        league.min_games if league else 0,
    )


def selection(store: Transaction, wanted: Filter) -> Selection:
    """The figures are then worked out without keeping a table waiting."""
    games = store.summaries.live()
    store.release()
    return select(store, games, wanted)


@reading
def player_statistics(store: Transaction, player: str, wanted: Filter) -> tuple[Selection, Statistics]:
    chosen = selection(store, wanted._replace(player=player))
    assert chosen.player
    return chosen, statistics(chosen.player, chosen.games, chosen.rules or load_rules())


@reading
def records(store: Transaction, wanted: Filter) -> tuple[Selection, dict[str, list[Record]]]:
    chosen = selection(store, wanted)
    return chosen, highscores(chosen.games, chosen.guests)


@reading
def aftermath(store: Transaction, game_id: int) -> Aftermath:
    """Of a finished game. A record is its league's, or the club's if it is in none."""
    games = store.summaries.live()
    store.release()
    game = next((game for game in games if game.id == game_id and game.finished), None)
    if game is None:
        return Aftermath(None, [], [])
    league = game.league.name if game.league and store.roster.find_league(game.league.name) else None
    earlier = [other for other in games if other.finished and other.rules == game.rules and other.when < game.when]
    chosen = select(store, games, Filter(league))
    feats = records_beaten(
        [game], (other for other in earlier if league is None or other.league == game.league), chosen.guests
    )
    records = {(feat.player, feat.value) for feat in feats}
    feats += [feat for feat in personal_bests([game], earlier) if (feat.player, feat.value) not in records]
    return Aftermath(league, feats, moves(game, chosen) if league else [])
