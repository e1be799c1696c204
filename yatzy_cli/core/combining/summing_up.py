"""This module sums up an import's plan: the games that arrive, the other changes in words, and the receipt.

The receipt lists what the import added and changed, so that it can be taken back.
A game or a tournament is "unimported" if the import that brought it has been taken back.
A key of the kind "same" joins two ids as one player or league.
"""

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
from yatzy_cli.core.game.summary import Summary, with_current_players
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
    """Return what the plan would do, as it is told to the user."""
    club = plan.after.club
    arrivals, changes = _arrivals_and_game_changes(plan)
    history_before = plan.before.club.history.with_aliases(club.history.aliases)
    known_ids = {key.id for key in history_before.values if key.kind != "same"}
    keys_of_known = [key for key in club.history.by_key if key.id in known_ids]
    changes += Narrator("club", club).changes(history_before, club.history, keys_of_known)
    for tournament_id, tournament in plan.changed_tournaments().items():
        changes += _tournament_changes(club, plan.before.tournaments.get(tournament_id), tournament)
    joined_ids = joined_by(plan.before.club, club)
    new_players = [player for player in club.players.values() if player.id not in known_ids]
    return Effects(
        arrivals=arrivals,
        changes=changes,
        new_players=[player.name for player in new_players if not player.merged_into],
        new_leagues=[league.name for league in club.live_leagues() if league.id not in known_ids],
        joined_players=sorted(player.name for player in club.players.values() if player.id in joined_ids),
        joined_leagues=sorted(league.name for league in club.leagues.values() if league.id in joined_ids),
    )


def _arrivals_and_game_changes(plan: Plan) -> tuple[list[Summary], list[str]]:
    """Return the games that are new or have new scores, and a line for each change to a game that was here."""
    arrivals = []
    changes = []
    for before, after in plan.changed_games():
        if after.summary.id in plan.typed_twice:
            continue  # A notice tells of that.
        if before is None or before.summary.unimported:
            is_arrival = True
        else:
            old_game = before.read()
            new_game = after.read()
            is_arrival = brings_scores(old_game, new_game) and new_game.id not in plan.corrected
            changes += _game_changes(plan, old_game, new_game)
        if is_arrival and not after.summary.deleted:
            arrivals.append(with_current_players(after.summary, plan.after.club.identify))
    return arrivals, changes


def _game_changes(plan: Plan, before: Game, after: Game) -> list[str]:
    """Return a line for each of the game's details that has changed, and one for its entries."""
    if after.table and after.deleted != before.deleted:  # The line about its round tells of that.
        return []
    subject = _("Game {game}", game=after.id)
    club = plan.after.club
    old_history = history_of(before).with_aliases(club.history.aliases)
    new_history = history_of(after).with_aliases(club.history.aliases)
    changes = Narrator("game", club, subject).changes(old_history, new_history, new_history.by_key)
    if after.entries == before.entries or after.id in plan.gave_way:
        return changes
    if after.id in plan.corrected:
        fact = _("corrected, as the file now has it")
    elif after.entries[: len(before.entries)] == before.entries:
        fact = plural("{count} more entry", "{count} more entries", len(after.entries) - len(before.entries))
    else:
        fact = _("entered in both stores, and now as in the other")
    return [*changes, f"{subject}: {fact}"]


def _tournament_changes(club: Roster, before: TournamentCopy | None, after: TournamentCopy) -> list[str]:
    """Return a line for each change to a tournament that was here, or one line for a new one that is in use."""
    history = after.history.with_aliases(club.history.aliases)
    if before and not before.unimported:
        narrator = Narrator("tournament", club, before.history.values[Key("name")])
        return narrator.changes(before.history.with_aliases(history.aliases), history, history.by_key)
    if after.unimported or Key("deleted") in history.values:
        return []
    return [_("New tournament: {name}.", name=history.values[Key("name")])]


def receipt_of(plan: Plan, number: int, copies: Iterable[ImportedCopy] = ()) -> Receipt | None:
    """Return the plan's receipt as the import with this number, or None if the plan changes nothing.

    `copies` are the conflict copies that were imported from the store's own folder. With any, there is a receipt.
    """
    games = [
        _game_receipt(plan, before, after) for before, after in plan.changed_games() if not after.summary.unimported
    ]
    tournaments = _tournament_receipts(plan)
    head = _receipt_head(plan, number)
    receipt = Receipt((head,), tuple(games), tuple(tournaments), tuple(copies))
    if games or tournaments or head.club_changes or receipt.copies:
        return receipt
    return None


def _tournament_receipts(plan: Plan) -> list[TournamentReceipt]:
    """Return a receipt for each tournament that is new or has got changes."""
    receipts = []
    for tournament_id, after in plan.changed_tournaments().items():
        before = plan.before.tournaments.get(tournament_id)
        known_before = before.history.changes if before else {}
        known = tuple(after.history.changes)
        added = tuple(change_id for change_id in known if change_id not in known_before)
        is_new = before is None or before.unimported
        if (is_new or added) and not after.unimported:
            receipts.append(TournamentReceipt(tournament_id, is_new, added, known))
    return receipts


def _receipt_head(plan: Plan, number: int) -> ReceiptHead:
    """Return the part of the receipt that lists the club's new changes, and its new players and leagues."""
    history_before = plan.before.club.history
    added = [change for change in plan.after.club.history if change.id not in history_before.changes]
    known_ids = {change.key.id for change in history_before if change.key.kind != "same"}
    named_ids = dict.fromkeys(change.key.id for change in added if change.key.part == "name")
    return ReceiptHead(
        number,
        unimported=False,
        club_changes=tuple(change.id for change in added),
        newcomers=tuple(any_id for any_id in named_ids if any_id not in known_ids),
    )


def _game_receipt(plan: Plan, before: GameCopy | None, after: GameCopy) -> GameReceipt:
    """Return what it takes to undo the import's work on one game. `before` is None if the game is new here."""
    game = after.summary
    receipt = GameReceipt(
        game.id, new=True, entries_before=0, entries_after=game.trace.entries, known=game.trace.changes
    )
    if before is None or before.summary.unimported:
        return receipt
    old_game = before.read()
    is_continued = after.read().entries[: len(old_game.entries)] == old_game.entries
    replaced = None if is_continued else Log(old_game.seats, old_game.entries)
    return receipt._replace(
        new=False,
        entries_before=len(old_game.entries),
        added=tuple(change_id for change_id in game.trace.changes if change_id not in history_of(old_game).changes),
        earlier=plan.gave_way.get(game.id, 0),
        replaced=replaced,
        got_table=bool(game.table and not old_game.table),
    )
