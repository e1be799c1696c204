"""Find the players and leagues that typed names mean. Each comes into being the first time that it is named.

The roster is the club's players and leagues. To enrol a name is to find its player there, or else to add one.
A duplicate player can be merged into another, who is then the one that is "kept".
`store.doubt` notes a question about a likely slip, and returns the answer's value at once. That is empty for
"as typed", and while there is no answer. Nothing is saved until the use case is run again with every answer.
"""

import datetime
from collections.abc import Collection, Iterable, Sequence

from yatzy_cli.base.doubts import Doubt
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.core.league.name_slips import KnownNames, near_league, near_player, odd_name
from yatzy_cli.core.league.roster import League, Player, Roster
from yatzy_cli.core.league.seasons import season_of
from yatzy_cli.core.names import Ref, clean_name, name_key, refuse_repeats, spellings_of, without_final_comma
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.store.transaction import Transaction


def names_meant(store: Transaction, typed: str, *, may_split: bool = False, may_leave_out: bool = False) -> list[str]:
    """Return the names that a typed one stands for. The user is asked about a new name that looks odd.

    With `may_split` it can turn out to be several names, and with `may_leave_out` none. Otherwise it is always one.
    """
    if store.whole_roster().meant_by(typed):
        return [clean_name(typed)]
    if may_leave_out and typed.strip() == ",":
        return []
    name = clean_name(without_final_comma(typed))
    doubt = odd_name(name, may_split=may_split, may_leave_out=may_leave_out)
    answer = store.doubt(doubt)
    if doubt and doubt.id in store.open_doubts and doubt.is_first_certain:
        # Going on as typed could hide the doubt behind a refusal, such as that "and" is given twice.
        answer = doubt.alternatives[0].value
    if not answer:
        return [name]
    return [line for line in answer.split("\n") if line]  # The answer has a name on each line.


def enrol_list(store: Transaction, typed: Sequence[str]) -> list[Ref]:
    """Enrol and return the players of a list that was typed freely, as in: Mor, Far og Søren."""
    names = []
    for text in typed:
        names += names_meant(store, text, may_split=True, may_leave_out=True)
    return enrol_together(store, names)


def enrol_each(store: Transaction, typed: Sequence[str], company: Iterable[str] = ()) -> list[Ref]:
    """Enrol and return one player for each typed name. `company` has the names of the others whom they sit with."""
    names = []
    for text in typed:
        names += names_meant(store, text)
    return enrol_together(store, names, company)


def enrol_together(store: Transaction, names: Sequence[str], company: Iterable[str] = ()) -> list[Ref]:
    """Enrol and return the players for one game or tournament. Refuse a repeated one. New players get a notice.

    `company` has the names of the others whom they sit with.
    """
    keys: set[str] = set()
    for name in (*names, *company):
        keys.update(name_key(spelling) for spelling in spellings_of(name))
    ids_before = set(store.roster.players)
    players = enrol_all(store, names, companies=[keys], minds_first_names=True)
    refuse_repeats(players)
    if new_names := [player.name for player in players if player.id not in ids_before]:
        notice = plural("New player: {names}.", "New players: {names}.", len(new_names), names=listed(new_names))
        store.notices.append(notice)
    return players


def enrol_all(
    store: Transaction, names: Sequence[str], companies: Sequence[Collection[str]], *, minds_first_names: bool = False
) -> list[Ref]:
    """Enrol and return a player for each name. If a new name is close to a known one, the user is asked which it is.

    Each company has the keys of names that sit together. Those are different people, however alike their names are.
    With `minds_first_names`, Hanne is close to Hanne Lund too.
    """
    roster = store.whole_roster()
    has_new_names = not all(roster.meant_by(name) for name in names)
    known = KnownNames(roster.names() if has_new_names else ())
    players = []
    for name in names:
        player = roster.meant_by(name)
        if player is None:
            full_names = known.with_first_name(name) if minds_first_names else []
            alike = dict.fromkeys(full_names + known.near(name))
            near_names = [other for other in alike if not _have_met(roster, name, other, companies)]
            chosen_name = store.doubt(near_player(name, near_names))
            player = roster.named(chosen_name)
        if player is None:
            player = Player(store.id_for("player", name), name)
            roster.put(player)
            known.add(name)
        elif player.merged_into:
            store.notices.append(
                _("{name} was merged into {kept}, and counts as {kept}.", name=name, kept=roster.kept(player).name)
            )
        players.append(roster.kept(player).ref)
    return players


def _have_met(roster: Roster, name: str, other: str, companies: Sequence[Collection[str]]) -> bool:
    """Tell whether a company has both the new name and the player `other`, under any name that means that player."""
    kept = roster.player(other)
    own_companies = [company for company in companies if name_key(name) in company]

    def sits_with(other_name: str) -> bool:
        return any(name_key(other_name) in company for company in own_companies)

    if sits_with(other):
        return True
    duplicates = [player for player in roster.players.values() if player.merged_into and roster.kept(player) == kept]
    return any(sits_with(duplicate.name) for duplicate in duplicates)


def league_name_meant(store: Transaction, typed: str) -> str:
    """Return the name of the league that was meant, which may be a new one.

    If a new name is close to a known one, the user is asked which it is. No league is added here.
    """
    roster = store.whole_roster()
    if league := roster.find_league(typed):
        return league.name
    name = clean_name(without_final_comma(typed))
    near = KnownNames(league.name for league in roster.live_leagues()).near(name)
    return store.doubt(near_league(name, near)) or name


def league_rules(store: Transaction, name: str | None) -> Rules | None:
    """Return the rules of the league with this name, or None if there is no such league."""
    if name is None:
        return None
    league = store.whole_roster().find_league(name)
    return league.rules if league else None


def find_or_create_league(store: Transaction, name: str, rules: Rules) -> Ref:
    """Return the league that a game under these rules is to count in.

    A league with other rules is refused if it has games, and otherwise takes these rules.
    """
    name = league_name_meant(store, name)
    roster = store.whole_roster()
    league = roster.find_league(name)
    if league is None:
        refuse_taken_name(store, name)
        league = League(store.id_for("league", name), name, rules)
        roster.put(league)
        store.notices.append(_("New league: {name}.", name=name))
    elif league.rules != rules:
        has_games = any(game.league == league.ref and not game.deleted for game in store.summaries.survey().games)
        if has_games:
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


def doubt_no_season(store: Transaction, ref: Ref | None, date: datetime.date | None) -> None:
    """Ask the user whether to keep a league's game on a day that is in none of the league's seasons."""
    league = store.roster.find_league(ref.name) if ref else None
    if league and league.seasons and date and not season_of(league.seasons, date):
        message = _(
            "{date} is in no season of {league}, so no season's standings would count this.",
            date=day(date),
            league=league.name,
        )
        store.doubt(Doubt("no_season", f"{league.id} {date}", message, _("Keep it outside the seasons")))


def refuse_taken_name(store: Transaction, name: str) -> None:
    """Refuse a name that a league or a tournament has. The two kinds share one set of names."""
    if league := store.whole_roster().find_league(name):
        raise YatzyError(
            "name_taken", _("There is already a league called {name}. Choose another name.", name=league.name)
        )
    if not store.has_tournaments:
        return
    for tournament in store.tournaments.live():
        if any(name_key(spelling) == name_key(tournament.name) for spelling in spellings_of(name)):
            message = _("There is already a tournament called {name}. Choose another name.", name=tournament.name)
            raise YatzyError("name_taken", message)
