"""Changes in words. A key that is not listed here is shown as it is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from yatzy_cli.base.i18n import _, listed, translatable, translated
from yatzy_cli.base.messages import Command, paragraph, remedy
from yatzy_cli.core.history import OLDEST, Conflict, History, Key
from yatzy_cli.core.league.roster import Roster


class Wording(NamedTuple):
    given: str  # It can have {value} or the value's own keys, and {who} for a player in the key.
    taken_away: str
    command: str  # This command changes it.


_GAME = {
    "date": Wording("the date is {value}", "no date", "edit"),
    "league": Wording("in the league {value}", "in no league", "edit"),
    "deleted": Wording("deleted", "in use", "restore"),
    "same_sheet": Wording("the same sheet as another game, which counts in its place", "", "restore"),
    "note": Wording("the note is “{value}”", "no note", "edit"),
    "drawn": Wording("drawn as table {number} of round {round}", "", "draw"),
    "confirmed": Wording("the result is confirmed", "", "tournament confirm"),
}
_CLUB = {
    "player/*/name": Wording("called {value}", "deleted", "player rename"),
    "player/*/guest": Wording("a guest", "not a guest", "player guest"),
    "player/*/merged_into": Wording("merged into {value}", "not merged", "player unmerge"),
    "league/*/name": Wording("called {value}", "deleted", "league rename"),
    "league/*/rules": Wording("played by the rules {name}", "", "league list"),
    "league/*/rank_by": Wording("ranked by {value}", "ranked in the usual order", "league set"),
    "league/*/min_games": Wording("games for a place: {value}", "no minimum of games", "league set"),
    "league/*/best": Wording("games that count: {value}", "all games count", "league set"),
    "league/*/points": Wording("the total gives {value}", "the total gives the usual points", "league set"),
    "league/*/column_points": Wording("the column gives {value}", "the column gives the usual points", "league set"),
    "league/*/counting/*": Wording(
        "other settings from the season {label} on", "no other settings from the season {label} on", "league set"
    ),
    "league/*/past_counting/*": Wording(
        "the season {label} keeps its settings: {rank_by}, at least {min_games} games, the best {best}",
        "",
        "league set",
    ),
    "league/*/past_guest/*": Wording(
        "{who} stays what they were in earlier seasons", "{who} is the same in every season", "player guest"
    ),
    "league/*/all_columns/*": Wording(
        "in the season {label}, the column is a contest only if everyone has columns", "", "season list"
    ),
    "league/*/season/*": Wording("the season {label} starts on {since}", "no season {label}", "season start"),
    "league/*/ended/*": Wording("the season {label} ends on {until}", "the season {label} has no end", "season end"),
    "league/*/adjustment/*": Wording(
        "{player} gets {points} points ({reason})", "no {points} points for {player} ({reason})", "league adjust"
    ),
    "league/*/deleted": Wording("deleted", "in use", "league delete"),
    "league/*/guest/*": Wording("{who} is a guest", "{who} is not a guest", "player guest"),
}
_TOURNAMENT = {
    "name": Wording("called {value}", "", "tournament rename"),
    "best": Wording("rounds that count: {value}", "all rounds count", "tournament set"),
    "ended": Wording("ended early", "not ended early", "tournament finish"),
    "date": _GAME["date"]._replace(command="tournament"),
    "rounds": Wording("rounds: {value}", "", "tournament set"),
    "table_size": Wording("tables of {value}", "", "tournament set"),
    "final": Wording("players in the final: {value}", "", "tournament set"),
    "deleted": Wording("deleted", "in use", "tournament delete"),
    "entrant/*/name": Wording("{who} is entered", "{who} is not entered", "tournament join"),
    "entrant/*/number": Wording("{who} has start number {value}", "", "tournament join"),
    "entrant/*/withdrawn": Wording("{who} is withdrawn", "{who} is not withdrawn", "tournament withdraw"),
    "entrant/*/disqualified": Wording(
        "{who} is disqualified ({value})", "{who} is not disqualified", "tournament disqualify"
    ),
    "entrant/*/club": Wording("{who} plays for {value}", "{who} has no club", "tournament entrant"),
    "entrant/*/class": Wording("{who} is in the class {value}", "{who} has no class", "tournament entrant"),
    "entrant/*/fixed_table": Wording(
        "{who} always sits at table {value}", "{who} has no fixed table", "tournament entrant"
    ),
    "entrant/*/checked_in": Wording("{who} has checked in", "{who} has not checked in", "tournament check-in"),
    "apart/*/from/*": Wording("{both} are kept apart", "{both} are not kept apart", "tournament entrant"),
    "round/*": Wording("round {number} is seated", "round {number} is cancelled", "tournament cancel"),
    "penalty/*": Wording(
        "{player} has a penalty of {points} ({reason})",
        "no penalty of {points} for {player} ({reason})",
        "tournament penalty",
    ),
    "roll_off/*": Wording("a roll-off won by {winners}", "no roll-off won by {winners}", "tournament rolloff"),
    "plan": Wording("the rounds to come are planned anew", "", "tournament seating"),
}
_CHANGED_IN_BOTH = translatable("{subject} was changed in both stores. Kept: {kept}. Not kept: {other}.")
_NOT_THE_SAME = translatable(
    "{subject} differs, and neither store knows which is newer. Kept: {kept}. Not kept: {other}."
)
WORDINGS = {"game": _GAME, "club": _CLUB, "tournament": _TOURNAMENT}


class Narrator:
    """Tells of one history's changes. `subject` is its game or tournament; in the club's, each key names its own."""

    def __init__(self, kind: str, roster: Roster, subject: str = "") -> None:
        self._wordings = WORDINGS[kind]
        self._roster = roster
        self._subject = subject

    def _name(self, value: object) -> str:
        if isinstance(value, list):
            return listed(map(self._name, value))
        own = self._roster.own_id(str(value))
        named = self._roster.players.get(own) or self._roster.leagues.get(own)
        return named.name if named else str(value)

    def subject(self, key: Key, history: History) -> str:
        return self._subject or str(history.values.get(Key(key.kind, key.id, "name")) or self._name(key.id))

    def fact(self, key: Key, value: object, history: History) -> str:
        """Return a key's value in words, or nothing if it is not worth telling."""
        ids = list(filter(None, [key.id, key.item]))
        if key.kind in ("same", "given_up") or (key.kind == "apart" and ids != sorted(ids)):
            return ""
        if (wording := self._wordings.get(key.pattern)) is None:
            return f"{key} = {value}"
        details = next(iter(history.all_values(key)), None) if value is None else value
        names = {name: self._name(item) for name, item in details.items()} if isinstance(details, dict) else {}
        names |= {"value": self._name(value), "who": self._name(ids[-1:]), "both": self._name(ids)}
        sentence = wording.taken_away if value is None else wording.given
        return translated(sentence).format_map(defaultdict(str, names)) if sentence else ""

    def changes(self, before: History, after: History, keys: Iterable[Key]) -> list[str]:
        changed = (key for key in keys if before.values.get(key) != after.values.get(key))
        facts = ((key, self.fact(key, after.values.get(key), after)) for key in changed)
        return [f"{self.subject(key, before)}: {fact}" for key, fact in facts if fact]

    def conflicts(self, before: History, after: History) -> Iterator[Conflict]:
        """Yield a conflict wherever both stores changed one thing, unless this store knew of it before."""
        for key, changes in after.by_key.items():
            if len(changes) > len(before.by_key.get(key, changes)):
                cause = _CHANGED_IN_BOTH if after.stamp_of(key) > OLDEST else _NOT_THE_SAME
                known = before.losers(key)
                for value in after.losers(key):
                    if value not in known:
                        yield from self._conflict(cause, key, (after.values.get(key), value), after)

    def changed_in_both(self, key: Key, kept: object, other: object, history: History) -> Iterator[Conflict]:
        return self._conflict(_CHANGED_IN_BOTH, key, (kept, other), history)

    def undated_difference(self, key: Key, kept: object, other: object, history: History) -> Iterator[Conflict]:
        return self._conflict(_NOT_THE_SAME, key, (kept, other), history)

    def _conflict(self, cause: str, key: Key, values: tuple[object, object], history: History) -> Iterator[Conflict]:
        kept, other = (self.fact(key, value, history) for value in values)
        if kept and other and kept != other:
            wording = self._wordings.get(key.pattern)
            way_out = remedy(
                "To change it, see: {command}", command=Command(wording.command if wording else "", help=True)
            )
            yield Conflict(
                "changed_in_both",
                paragraph(_(cause, subject=self.subject(key, history), kept=kept, other=other), way_out),
            )
