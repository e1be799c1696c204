"""Looking after the club's players and leagues."""

from collections import Counter

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.club.leagues.enrolment import refuse_taken_name
from yatzy_cli.core.league.roster import League, Player, Roster
from yatzy_cli.core.names import clean_name, name_key, quoted, sort_key
from yatzy_cli.store.formats.tournament import survey_tournaments
from yatzy_cli.store.summaries import live_games, survey, warm_up
from yatzy_cli.store.transaction import Store


def census(store: Store) -> tuple[Roster, Counter[str]]:
    """The club, and how many games each player and league has, by id."""
    with store.open() as ledger:
        games = live_games(ledger)
        counts = Counter(result.player.id for game in games for result in game.results)
        counts.update(game.league.id for game in games if game.league)
        return ledger.whole_roster(), counts


def rename_player(store: Store, old: str, new: str) -> tuple[str, str]:
    with store.open(writing=True) as ledger:
        roster, name = ledger.whole_roster(), clean_name(new)
        player, namesake = roster.player(old), roster.named(name)
        if namesake and roster.kept(namesake) != player:
            command = f"yatzy player merge {quoted(player.name)} {quoted(namesake.name)}"
            raise YatzyError(
                "name_taken",
                _("There is already a player called {name}.", name=namesake.name),
                _("If they are one person: {command}", command=command),
            )
        if namesake and namesake != player:  # The name of a merged duplicate: the two trade names.
            roster.put(namesake._replace(name=player.name))
        roster.put(player._replace(name=name))
        return player.name, name


def merge_players(store: Store, duplicate_name: str, kept_name: str) -> tuple[str, str]:
    warm_up(store)
    with store.open(writing=True) as ledger:
        roster = ledger.whole_roster()
        duplicate, kept = roster.player(duplicate_name), roster.player(kept_name)
        if duplicate == kept:
            raise YatzyError("same_player", _("Both of those names already mean {name}.", name=kept.name))
        both, names = {duplicate.ref, kept.ref}, {"first": duplicate.name, "second": kept.name}
        games, (tournaments, damaged, _strays) = survey(ledger), survey_tournaments(ledger)
        for error in games.damaged + damaged:  # The two may have met there.
            raise error
        for game in games.games:
            if not game.deleted and both <= {result.player for result in game.results}:
                raise YatzyError(
                    "players_met",
                    _(
                        "{first} and {second} both sat in game {game}, so they cannot be one person.",
                        game=game.id,
                        **names,
                    ),
                    _("To see it: {command}", command=f"yatzy board --game {game.id}"),
                )
        for tournament in tournaments:
            if not tournament.deleted and both <= {roster.identify(entrant.player) for entrant in tournament.entrants}:
                command = f"yatzy tournament join {quoted(tournament.name)} {quoted(duplicate.name)} --undo"
                raise YatzyError(
                    "players_met",
                    _(
                        "{first} and {second} are both entered in {name}, so they cannot be one person.",
                        name=tournament.name,
                        **names,
                    ),
                    _("To take an entry back: {command}", command=command),
                )
        roster.put(duplicate._replace(merged_into=kept.id))
        return duplicate.name, kept.name


def unmerge_player(store: Store, name: str) -> tuple[str, str]:
    with store.open(writing=True) as ledger:
        roster = ledger.whole_roster()
        kept, duplicate = roster.player(name), roster.named(name)
        if not (duplicate and duplicate.merged_into):
            raise YatzyError(
                "not_merged",
                _("{name} is not merged into anyone. Give the name of the duplicate.", name=kept.name),
                _("To see the players: {command}", command="yatzy player list"),
            )
        roster.put(duplicate._replace(merged_into=None))
        return duplicate.name, kept.name


def set_guest(store: Store, name: str, league_name: str | None, guest: bool) -> Player:
    with store.open(writing=True) as ledger:
        roster = ledger.whole_roster()
        player = roster.player(name)
        if league_name is None:
            roster.put(player._replace(guest=guest))
        elif player.guest and not guest:
            message = _("{name} is a guest everywhere. Take that back without --league.", name=player.name)
            raise YatzyError("guest_everywhere", message)
        for league in roster.live_leagues() if league_name is None else [roster.league(league_name)]:
            others = tuple(other for other in league.guests if other != player.id)
            roster.put(league._replace(guests=(*others, player.id) if guest and league_name else others))
        return player


def change_league(
    store: Store,
    name: str,
    *,
    new_name: str | None = None,
    rank_by: tuple[str, ...] | None = None,
    min_games: int | None = None,
    deleted: bool = False,
) -> League:
    with store.open(writing=True) as ledger:
        league = ledger.whole_roster().league(name)
        if new_name is not None and name_key(new_name) != name_key(league.name):
            refuse_taken_name(ledger, new_name)
        league = league._replace(
            name=league.name if new_name is None else clean_name(new_name),
            rank_by=rank_by or league.rank_by,
            min_games=league.min_games if min_games is None else min_games,
            deleted=deleted,
        )
        ledger.roster.put(league)
        return league


def alphabetical(roster: Roster) -> tuple[list[Player], list[League]]:
    players = (player for player in roster.players.values() if not player.merged_into)
    return sorted(players, key=lambda p: sort_key(p.name)), sorted(
        roster.live_leagues(), key=lambda g: sort_key(g.name)
    )
