"""Players and leagues come into being the first time that they are named."""

import datetime
from collections.abc import Collection, Iterable, Sequence

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, day, either, listed, plural
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.core.league.roster import League, Player, Roster
from yatzy_cli.core.league.seasons import ended_seasons, season_of
from yatzy_cli.core.names import Ref, clean_name, name_key, near_matches, refuse_repeats
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.store.transaction import Transaction

_ASKED_ABOUT = 4
_COMPARISONS = 100_000  # Looking for near matches compares every new name with every known one.


def enrol(store: Transaction, names: Sequence[str], company: Iterable[str] = ()) -> list[Ref]:
    """The players for one game or tournament, so none may be there twice. `company` is there already."""
    players = enrol_all(store, names, [set(map(name_key, [*names, *company]))])
    refuse_repeats(players)
    return players


def enrol_all(
    store: Transaction, names: Sequence[str], companies: Sequence[Collection[str]], *, announce: bool = True
) -> list[Ref]:
    """`companies` has the keys of names that sit together, and so cannot be one person's."""
    roster = store.whole_roster()
    known, new, players = roster.names(), [], []
    for name in map(clean_name, names):
        player = roster.named(name)
        if player is None:
            roster.put(player := Player(store.id_for("player", name), name))
            new.append(name)
        elif player.merged_into:
            store.notices.append(
                _("{name} was merged into {kept}, and counts as {kept}.", name=name, kept=roster.kept(player).name)
            )
        players.append(roster.kept(player).ref)
    if new and announce:
        store.notices.append(plural("New player: {names}.", "New players: {names}.", len(new), names=listed(new)))
    alike = []
    crowded = len(new) * len(known) > _COMPARISONS
    for name in new:
        candidates = [other for other in known if other[0].lower() == name[0].lower()][:20] if crowded else known
        if not announce and len(new) < 300:  # In an import, the two spellings may both be new.
            candidates = candidates + new[: new.index(name)]
        near = near_matches(name, candidates)
        if near := [other for other in near if not _have_met(store.roster, name, other, companies)]:
            alike.append((name, near))
    for name, near in alike[:_ASKED_ABOUT]:
        question = _("Is {name} the same as {near}?", name=name, near=either(near[:3]))
        store.notices.append(
            sentences(question, remedy("Then: {command}", command=Command("player merge", name, near[0])))
        )
    if rest := [f"{name} ({near[0]})" for name, near in alike[_ASKED_ABOUT:]]:
        store.notices.append(_("These names are also like others: {names}.", names=listed(rest, 8)))
    return players


def _have_met(roster: Roster, name: str, other: str, companies: Sequence[Collection[str]]) -> bool:
    kept, key = roster.player(other), name_key(name)
    others = [name_key(player.name) for player in roster.players.values() if roster.kept(player) == kept]
    return any(key in company and any(each in company for each in others) for company in companies)


def league_rules(store: Transaction, name: str | None) -> Rules | None:
    league = store.whole_roster().find_league(name) if name is not None else None
    return league.rules if league else None


def league_for(store: Transaction, name: str, rules: Rules) -> Ref:
    """The league that a game under these rules is to count in."""
    roster, name = store.whole_roster(), clean_name(name)
    league = roster.find_league(name)
    if league is None:
        refuse_taken_name(store, name)
        near = near_matches(name, (league.name for league in roster.live_leagues()))
        roster.put(league := League(store.id_for("league", name), name, rules))
        store.notices.append(_("New league: {name}.", name=name))
        if near:
            store.notices.append(
                sentences(
                    _("Did you mean {names}?", names=either(near)),
                    remedy(
                        "Move a game with {edit}, and remove the slip with {delete}.",
                        edit=Command("edit", game="ID", league=near[0]),
                        delete=Command("league delete", name),
                    ),
                )
            )
    elif league.rules != rules:
        if any(game.league == league.ref and not game.deleted for game in store.summaries.survey().games):
            raise YatzyError(
                "league_rules_differ",
                _(
                    "{league} is played by {own}, and this game by other rules: {other}.",
                    league=league.name,
                    own=league.rules.summary,
                    other=rules.summary,
                ),
                _("Scores under different rules cannot be compared. Use another league for it."),
            )
        roster.put(league._replace(rules=rules))
    return league.ref


def tell_of_season(store: Transaction, ref: Ref | None, date: datetime.date | None) -> None:
    """For something that is to count in a league on that day, if that is in no season or in one that has ended."""
    league = store.roster.find_league(ref.name) if ref else None
    if not (league and league.seasons and date):
        return
    if (season := season_of(league.seasons, date)) is None:
        cause = _(
            "{date} is in no season of {league}, so its standings leave this out.", date=day(date), league=league.name
        )
        start = Command("season start", league.name, _("LABEL"), date=date)
        store.notices.append(sentences(cause, remedy("To start one: {command}", command=start)))
    elif season.label in ended_seasons(league.seasons, datetime.date.today()):
        store.notices.append(
            _("This counts in the season {label}, which has ended, and may change its champion.", label=season.label)
        )


def refuse_taken_name(store: Transaction, name: str) -> None:
    """Leagues and tournaments share one set of names."""
    if league := store.whole_roster().find_league(name):
        raise YatzyError(
            "name_taken", _("There is already a league called {name}. Choose another name.", name=league.name)
        )
    if store.has_tournaments:
        for tournament in store.tournaments.live():
            if name_key(tournament.name) == name_key(name):
                message = _("There is already a tournament called {name}. Choose another name.", name=tournament.name)
                raise YatzyError("name_taken", message)
