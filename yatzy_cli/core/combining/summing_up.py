"""What a plan comes to: the games that arrive, the other changes in words, and the receipt."""

from collections.abc import Iterable
from typing import NamedTuple

from yatzy_cli.base.i18n import _, plural
from yatzy_cli.core.combining.comparing import brings_scores
from yatzy_cli.core.combining.narration import Narrator
from yatzy_cli.core.combining.plan import GameCopy, Plan, TournamentCopy
from yatzy_cli.core.combining.receipts import GameReceipt, ImportedCopy, Receipt, ReceiptHead, TournamentReceipt
from yatzy_cli.core.game.copies import Log
from yatzy_cli.core.game.detail_keys import history_of
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.summary import Summary, as_today
from yatzy_cli.core.history import Key
from yatzy_cli.core.league.joining import joined_by
from yatzy_cli.core.league.roster import Roster


class Effects(NamedTuple):
    arrivals: list[Summary]  # These are games that are new here, or have new scores.
    changes: list[str]
    new_players: list[str]
    new_leagues: list[str]
    joined_players: list[str]  # These were here, and are taken to be the same as the other store's by their names.
    joined_leagues: list[str]


def effects_of(plan: Plan) -> Effects:
    club = plan.after.club
    arrivals = []
    changes = []
    for before, after in plan.changed_games():
        if after.summary.id in plan.typed_twice:
            continue  # A notice tells of that.
        is_new = before is None or before.summary.unimported
        if before and not is_new:
            was = before.read()
            now = after.read()
            is_new = brings_scores(was, now) and now.id not in plan.corrected
            changes += _game_changes(plan, was, now)
        if is_new and not after.summary.deleted:
            arrivals.append(as_today(after.summary, club.identify))
    history = plan.before.club.history.under(club.history.aliases)
    known = {key.id for key in history.values if key.kind != "same"}
    changes += Narrator("club", club).changes(
        history, club.history, (key for key in club.history.by_key if key.id in known)
    )
    for key, tournament in plan.changed_tournaments().items():
        changes += _tournament_changes(club, plan.before.tournaments.get(key), tournament)
    players = [player.name for player in club.players.values() if player.id not in known]
    leagues = [league.name for league in club.live_leagues() if league.id not in known]
    joined = joined_by(plan.before.club, club)
    joined_players = sorted(player.name for player in club.players.values() if player.id in joined)
    joined_leagues = sorted(league.name for league in club.leagues.values() if league.id in joined)
    return Effects(arrivals, changes, players, leagues, joined_players, joined_leagues)


def _game_changes(plan: Plan, before: Game, after: Game) -> list[str]:
    if after.table and after.deleted != before.deleted:  # Its round says that.
        return []
    subject = _("Game {game}", game=after.id)
    club = plan.after.club
    was, now = (history_of(game).under(club.history.aliases) for game in (before, after))
    changes = Narrator("game", club, subject).changes(was, now, now.by_key)
    if after.entries == before.entries or after.id in plan.gave_way:
        return changes
    if after.id in plan.corrected:
        return [*changes, f"{subject}: {_('corrected, as the file now has it')}"]
    if after.entries[: len(before.entries)] == before.entries:
        more = plural("{count} more entry", "{count} more entries", len(after.entries) - len(before.entries))
        return [*changes, f"{subject}: {more}"]
    return [*changes, f"{subject}: {_('entered in both stores, and now as in the other')}"]


def _tournament_changes(club: Roster, before: TournamentCopy | None, after: TournamentCopy) -> list[str]:
    history = after.history.under(club.history.aliases)
    if before and not before.unimported:
        narrator = Narrator("tournament", club, before.history.values[Key("name")])
        return narrator.changes(before.history.under(history.aliases), history, history.by_key)
    is_live = not (after.unimported or Key("deleted") in history.values)
    return [_("New tournament: {name}.", name=history.values[Key("name")])] if is_live else []


def receipt_of(plan: Plan, number: int, copies: Iterable[ImportedCopy] = ()) -> Receipt | None:
    """Return the plan's receipt, or None if the plan changes nothing."""
    games = tuple(_game_receipt(plan, *pair) for pair in plan.changed_games() if not pair[1].summary.unimported)
    tournaments = []
    for key, after in plan.changed_tournaments().items():
        before = plan.before.tournaments.get(key)
        known = tuple(after.history.changes)
        added = tuple(change for change in known if not (before and change in before.history.changes))
        is_new = before is None or before.unimported
        if (is_new or added) and not after.unimported:
            tournaments.append(TournamentReceipt(key, is_new, added, known))
    club = plan.before.club.history
    changes = [change for change in plan.after.club.history if change.id not in club.changes]
    known_here = {change.key.id for change in club if change.key.kind != "same"}
    named = (change.key.id for change in changes if change.key.part == "name" and change.key.id not in known_here)
    head = ReceiptHead(number, False, tuple(change.id for change in changes), tuple(dict.fromkeys(named)))
    receipt = Receipt((head,), games, tuple(tournaments), tuple(copies))
    return receipt if games or tournaments or changes or receipt.copies else None


def _game_receipt(plan: Plan, before: GameCopy | None, after: GameCopy) -> GameReceipt:
    game = after.summary
    receipt = GameReceipt(game.id, True, 0, game.trace.entries, known=game.trace.changes)
    if before is None or before.summary.unimported:
        return receipt
    was = before.read()
    is_continued = after.read().entries[: len(was.entries)] == was.entries
    return receipt._replace(
        new=False,
        entries_before=len(was.entries),
        added=tuple(change for change in game.trace.changes if change not in history_of(was).changes),
        earlier=plan.gave_way.get(game.id, 0),
        replaced=None if is_continued else Log(was.seats, was.entries),
        got_table=bool(game.table and not was.table),
    )
