"""Make the questions that a page asks before one tap removes something.

Each question is a `Doubt`: nothing is saved until the user has answered it.
Its subject holds the facts that it told of, so an answer does not count once they have changed.
"""

from yatzy_cli.base.doubts import Doubt
from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.club.games.access import open_game
from yatzy_cli.club.leagues.nights import round_of_draw
from yatzy_cli.store.transaction import Transaction

_MOST_NAMES = 12  # A question lists no more players than this.


def _question(subject: str, message: str, yes_label: str) -> Doubt:
    return Doubt("large_change", subject, message, yes_label)


def about_deleting_game(store: Transaction, game_id: int) -> Doubt:
    state = open_game(store, game_id)
    results = listed((f"{player.name} {player.total}" for player in state.players), _MOST_NAMES)
    message = _(
        "Game {game} will no longer count: {results}. It can be restored from Deleted games.",
        game=game_id,
        results=results,
    )
    return _question(f"game {state.game.uid} {state.game.version}", message, _("Delete the game"))


def about_cancelling_draw(store: Transaction, league: str, draw_id: str) -> Doubt:
    drawn = round_of_draw(store, league, draw_id)
    message = plural(
        "Round {round} on {date} will be deleted: {count} table, with {names}. Its code will stop working.",
        "Round {round} on {date} will be deleted: {count} tables, with {names}. Their codes will stop working.",
        len(drawn.tables),
        round=drawn.number,
        date=day(drawn.date),
        names=listed((player.name for player in drawn.players), _MOST_NAMES),
    )
    versions = [game.version for game in drawn.tables.values()]
    return _question(f"draw {draw_id} {versions}", message, _("Cancel the draw"))


def about_deleting_league(store: Transaction, name: str) -> Doubt:
    league = store.whole_roster().league(name)
    games = store.summaries.survey().games
    game_count = sum(game.league == league.ref and not game.deleted for game in games)
    message = plural(
        "{league} and its standings will be gone. Its {count} game stays, in no league.",
        "{league} and its standings will be gone. Its {count} games stay, in no league.",
        game_count,
        league=league.name,
    )
    return _question(f"league {league.id} {game_count}", message, _("Delete the league"))


def about_deleting_player(store: Transaction, name: str) -> Doubt:
    player = store.whole_roster().player(name)
    message = _("{name} has no games, and will be taken off the list of players.", name=player.name)
    return _question(f"player {player.id}", message, _("Delete the player"))
