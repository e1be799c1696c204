"""This module makes a paper sheet count once when it has been typed in two stores, each time as a new game.

The copy that gives way is deleted, by a change that names the other. So every store follows, and `restore` can
bring it back if they were two games after all.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import partial

from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, paragraph, remedy
from yatzy_cli.core.combining.plan import GameCopy, Plan
from yatzy_cli.core.game.detail_keys import brought_back, edited
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.history import Key
from yatzy_cli.core.league.roster import Roster

_SAME_SHEET = Key("same_sheet")


def _claim_to_stay(game: Summary) -> tuple[bool, bool, bool, bool, str]:
    """Return a value that is highest for the copy that stays."""
    has_boxes = any(result.boxes for result in game.results)
    has_columns = any(result.columns for result in game.results)
    return bool(game.table), bool(game.drawn), has_boxes, has_columns, game.uid


def _by_sheet(club: Roster, games: Iterable[GameCopy]) -> dict[Hashable, list[Summary]]:
    """Return the finished games, grouped by date, league and players' totals. The best claim is first in each."""
    summaries = [game.summary for game in games]
    sheets: dict[Hashable, list[Summary]] = defaultdict(list)
    for game in sorted(summaries, key=_claim_to_stay, reverse=True):
        if game.finished and not game.deleted:
            totals = frozenset((club.identify(result.player).id, result.total) for result in game.stayed)
            sheets[game.date, club.league_of(game.league), totals].append(game)
    return sheets


def count_each_sheet_once(plan: Plan, only_ours: list[str], only_theirs: list[str]) -> None:
    """Delete one of each two games that are one sheet. Each list has the uids that the other store knew nothing of."""
    if not (only_ours and only_theirs):
        return
    store = plan.after
    ours = _by_sheet(store.club, (store.games[uid] for uid in only_ours))
    theirs = _by_sheet(store.club, (store.games[uid] for uid in only_theirs))
    for sheet, our_games in ours.items():
        for our_game, their_game in zip(our_games, theirs.get(sheet, ()), strict=False):
            _delete_the_spare(plan, our_game, their_game)


def _delete_the_spare(plan: Plan, our_game: Summary, their_game: Summary) -> None:
    """Delete whichever of one sheet's two games has the weaker claim, and add a notice of that."""
    spare, kept = sorted([our_game, their_game], key=_claim_to_stay)
    if spare.table:
        return  # Both games belong to tournaments, and each tournament needs its own.
    delete = partial(_deleted_in_favour_of, kept_uid=kept.uid)
    plan.after.put(plan.after.games[spare.uid].changed(delete))
    plan.duplicates += 1
    plan.typed_twice |= {our_game.id: kept.id, their_game.id: kept.id}
    cause = _(
        "Game {kept} and game {spare} are one sheet, typed in both stores. Only game {kept} counts.",
        kept=kept.id,
        spare=spare.id,
    )
    way_out = remedy("If they are two games: {command}", command=Command("restore", spare.id, as_typed=True))
    plan.notices.append(paragraph(cause, way_out))


def _deleted_in_favour_of(game: Game, kept_uid: str) -> Game:
    deleted = edited(game, deleted=True)
    return deleted._replace(history=deleted.history.with_values({_SAME_SHEET: kept_uid}))


def keep_one_of_each_sheet(plan: Plan) -> None:
    """Bring a copy back if all have given way to each other, as can happen with exports of different days."""
    for before, game in plan.changed_games():
        if before and game.summary.deleted and (ring := _ring_from(plan, game)):
            kept = max(ring, key=lambda copy: _claim_to_stay(copy.summary))
            plan.after.put(kept.changed(_in_use_again))


def _ring_from(plan: Plan, first: GameCopy) -> list[GameCopy]:
    """Follow each deleted game to the one that it gave way to. Return the ring that this runs into, or no games."""
    visited: list[str] = []
    game = plan.after.present_game(first.summary.uid)
    while game and game.summary.deleted:
        if game.summary.uid in visited:
            ring_start = visited.index(game.summary.uid)
            return [plan.after.games[uid] for uid in visited[ring_start:]]
        visited.append(game.summary.uid)
        kept_uid = game.read().history.values.get(_SAME_SHEET)
        game = plan.after.present_game(kept_uid)
    return []


def _in_use_again(game: Game) -> Game:
    game = brought_back(game)
    return game._replace(history=game.history.with_values({_SAME_SHEET: None}))
