"""Taking in what another store offers: the union of the two stores' changes, with no game twice."""

from collections.abc import Mapping

from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.club.exchange.game_copies import GameCopies, ways_to_settle
from yatzy_cli.club.exchange.pending import ImportOptions, PendingImport, TouchedTournament
from yatzy_cli.core.codec import from_document
from yatzy_cli.core.history import NO_HISTORY, History, Key, Values, old_differences
from yatzy_cli.core.league.history import recorded_club, roster_of
from yatzy_cli.core.league.settling import namesakes, settled_club
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.history import StoredRound
from yatzy_cli.core.tournament.settling import clashing_round, penalties_given_twice, with_their_rounds
from yatzy_cli.render.changes import Narrator
from yatzy_cli.store.sources import OfferedTournament, Source


def take_source(pending: PendingImport, source: Source, options: ImportOptions) -> None:
    _take_club(pending, source)
    histories = {offered.tournament.id: _tournament_history(pending, offered) for offered in source.tournaments}
    games = GameCopies(pending, source, _games_of_rounds(pending, source, histories), options)
    refused = set()
    for offered in source.tournaments:
        tournament = offered.tournament
        history = histories[tournament.id]
        if options.take_theirs and _clash(offered, history, games):
            history = histories[tournament.id] = with_their_rounds(history, tournament.history.under(history.aliases))
        if not _has_its_games(pending, source, offered, games):
            cause = _("The tournament {name} cannot come in whole.", name=tournament.name)
            pending.refuse(f"{source.path}: {cause}", _("Import the other store's folder, or a new export from it."))
            refused.add(tournament.id)
        elif not options.take_theirs and (number := _clash(offered, history, games)):
            cause = _(
                "Round {round} of {name} was seated in both stores, or cancelled in one and played in the other.",
                round=number,
                name=tournament.name,
            )
            cancel = remedy(
                "A round with no results can be cancelled, in either store: {command}",
                command=Command("tournament cancel", tournament.name),
            )
            pending.leave_unsettled("seated_twice", f"{source.path}: {cause}", cancel, *ways_to_settle(source))
            refused.add(tournament.id)
    left_out = _rounds_left_out(source, histories)
    games.save(lambda uid, table: uid in left_out or bool(table and table.tournament.id in refused))
    for offered in source.tournaments:
        if offered.tournament.id not in refused:
            _keep_tournament(pending, source, offered, histories[offered.tournament.id])
    if source.lacks:
        notice = _(
            "{file} is not whole: its store could not read these games: {games}.",
            file=source.path,
            games=listed(source.lacks),
        )
        pending.store.notices.append(notice)


def _take_club(pending: PendingImport, source: Source) -> None:
    store = pending.store
    ours, theirs = roster_of(recorded_club(store.roster)), source.club
    joins = namesakes(ours, theirs)
    known = {key.id for key in ours.history.by_key}
    history = ours.history.union(theirs.history).with_values(joins)
    if source.is_old:
        history = _with_old_club(pending, ours.history, theirs.history, roster_of(history).history.aliases, joins)
    history = roster_of(history).history
    newcomers = {key.id for key in history.by_key} - known if source.is_old else ()
    roster, repairs = settled_club(history, (), newcomers)
    store.replace_roster(roster)
    pending.conflicts += [*Narrator("club", roster).conflicts(ours.history.under(history.aliases), history), *repairs]


def _with_old_club(
    pending: PendingImport, ours: History, theirs: History, aliases: Mapping[str, str], joins: Values
) -> History:
    """Format 1 brings only the players and leagues that are not here."""
    ours, theirs = ours.under(aliases), theirs.under(aliases)
    here, there = ({key.id for key in side.by_key if key.kind != "same"} for side in (ours, theirs))
    keys = [key for key in {**ours.values, **theirs.values} if key.id in here & there]
    history = ours.union(change for change in theirs if theirs.key_of(change).id not in here).with_values(joins)
    narrator = Narrator("club", roster_of(history))
    for key, value in old_differences(ours, theirs, keys).items():
        pending.conflicts += narrator.not_applied(key, value, ours)
    return history


def _tournament_history(pending: PendingImport, offered: OfferedTournament) -> History:
    aliases, touched = pending.store.roster.history.aliases, pending.touch(offered.tournament.id)
    theirs = offered.tournament.history.under(aliases)
    if touched is None:
        return theirs
    ours = touched.history.under(aliases)
    if not offered.is_old or (touched.before and touched.before.unimported):
        return ours.union(theirs)
    rounds = _later_rounds(pending, offered.tournament, ours)
    # Whoever may sit in those rounds has to be entered.
    history = ours.union(
        change
        for change in theirs
        if change.key in rounds
        or (
            rounds
            and change.key.kind == "entrant"
            and Key("entrant", theirs.key_of(change).id, "name") not in ours.by_key
        )
    )
    narrator = Narrator("tournament", pending.store.roster, str(ours.values[Key("name")]))
    keys = (key for key in {**history.values, **theirs.values} if key in theirs.values or key.kind != "round")
    for key, value in old_differences(history, theirs, keys).items():
        pending.conflicts += narrator.not_applied(
            key, value, history.union(theirs).with_values({key: history.values.get(key)})
        )
    return history


def _later_rounds(pending: PendingImport, theirs: Tournament, ours: History) -> set[Key]:
    """The keys of format 1's rounds that are not here, up to the first that has been cancelled here."""
    keys = set()
    for seated in theirs.seated:
        key, games = Key("round", seated.uids[0]), filter(None, map(pending.here, seated.uids))
        if key not in ours.values:
            if key in ours.by_key or any(game.deleted for game in games):
                break
            keys.add(key)
    return keys


def _uids(history: History) -> set[str]:
    """Of the games in every round that has been seated, cancelled or not."""
    rounds = (value for key in history.by_key if key.kind == "round" for value in history.all_values(key))
    return {uid for value in rounds for uid in from_document(value, StoredRound, "round").games}


def _games_of_rounds(pending: PendingImport, source: Source, histories: Mapping[str, History]) -> dict[str, set[str]]:
    rounds = {
        each.id: _uids(each.history)
        for each in pending.store.tournaments.survey().tournaments
        if each.is_live and each.id not in histories
    }
    by_id = {offer.id: offer.uid or "" for offer in source.games}
    for tournament, game_ids, _is_old in source.tournaments:
        rounds[tournament.id] = _uids(histories[tournament.id]) | {by_id.get(game, "") for game in game_ids.values()}
    return rounds


def _rounds_left_out(source: Source, histories: Mapping[str, History]) -> set[str]:
    old = (offered.tournament for offered in source.tournaments if offered.is_old)
    return {uid for each in old for uid in _uids(each.history) - _uids(histories[each.id])}


def _clash(offered: OfferedTournament, history: History, games: GameCopies) -> int | None:
    """A round that is seated in two ways, or that one store has cancelled and the other has results for."""
    in_vain = (update.after.table for update in games.updates if update.scored_after_deletion and not offered.is_old)
    cancelled = (table.round for table in in_vain if table and table.tournament.id == offered.tournament.id)
    return clashing_round(history) or next(cancelled, None)


def _has_its_games(pending: PendingImport, source: Source, offered: OfferedTournament, games: GameCopies) -> bool:
    """Whether its rounds list only its own games, and none that is absent without its store having said so."""
    tournament, in_the_file = offered.tournament, {offer.id for offer in source.games}
    for uid, game_id in offered.game_ids.items():
        game = games.glances.get(uid) or pending.games.get(uid)
        if game and not (game.table and game.table.tournament.id == tournament.id):
            return False
        if not (game or game_id in in_the_file or game_id in source.lacks):
            return False
    return True


def _keep_tournament(pending: PendingImport, source: Source, offered: OfferedTournament, history: History) -> None:
    tournament_id = offered.tournament.id
    touched = pending.tournaments.get(tournament_id) or TouchedTournament(None, NO_HISTORY, {})
    # A game that could not be read when its tournament was upgraded has a stand-in for its uid.
    by_id = {offer.id: offer.uid for offer in source.games}
    found = (
        (uid, pending.games.get(uid) or pending.games.get(by_id.get(game) or ""))
        for uid, game in offered.game_ids.items()
    )
    game_ids = touched.game_ids | {
        uid: game.id for uid, game in found if game and game.table and game.table.tournament.id == tournament_id
    }
    pending.tournaments[tournament_id] = touched._replace(history=history, game_ids=game_ids, is_wanted=True)
    if touched.before:
        narrator = Narrator("tournament", pending.store.roster, touched.before.name)
        pending.conflicts += narrator.conflicts(touched.history.under(history.aliases), history)
        pending.conflicts += penalties_given_twice(
            touched.before, offered.tournament, history, pending.store.roster.identify
        )
