"""Changes in words. A key that is not listed here is shown as it is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from yatzy_cli.base.i18n import _, listed, translatable, translated
from yatzy_cli.base.messages import Command, paragraph, remedy
from yatzy_cli.core.history import OLDEST, Conflict, History, Key
from yatzy_cli.core.league.roster import Roster


class Wording(NamedTuple):
    given: str  # with {value} or the value's own keys, and {who} for a player in the key
    taken_away: str
    command: str  # that changes it


_GAME = {
    "date": Wording(translatable("the date is {value}"), translatable("no date"), "edit"),
    "league": Wording(translatable("in the league {value}"), translatable("in no league"), "edit"),
    "deleted": Wording(translatable("deleted"), translatable("in use"), "restore"),
    "note": Wording(translatable("the note is “{value}”"), translatable("no note"), "edit"),
    "confirmed": Wording(translatable("the result is confirmed"), "", "tournament confirm"),
}
_CLUB = {
    "player/*/name": Wording(translatable("called {value}"), translatable("deleted"), "player rename"),
    "player/*/guest": Wording(translatable("a guest"), translatable("not a guest"), "player guest"),
    "player/*/merged_into": Wording(translatable("merged into {value}"), translatable("not merged"), "player unmerge"),
    "league/*/name": Wording(translatable("called {value}"), translatable("deleted"), "league rename"),
    "league/*/rules": Wording(translatable("played by the rules {name}"), "", "league list"),
    "league/*/rank_by": Wording(
        translatable("ranked by {value}"), translatable("ranked in the usual order"), "league set"
    ),
    "league/*/min_games": Wording(
        translatable("games for a place: {value}"), translatable("no minimum of games"), "league set"
    ),
    "league/*/best": Wording(translatable("games that count: {value}"), translatable("all games count"), "league set"),
    "league/*/season/*": Wording(
        translatable("the season {label} starts on {since}"), translatable("no season {label}"), "season start"
    ),
    "league/*/ended/*": Wording(
        translatable("the season {label} ends on {until}"), translatable("the season {label} has no end"), "season end"
    ),
    "league/*/adjustment/*": Wording(
        translatable("{player} gets {points} points ({reason})"),
        translatable("no {points} points for {player} ({reason})"),
        "league adjust",
    ),
    "league/*/deleted": Wording(translatable("deleted"), translatable("in use"), "league delete"),
    "league/*/guest/*": Wording(translatable("{who} is a guest"), translatable("{who} is not a guest"), "player guest"),
}
_TOURNAMENT = {
    "name": Wording(translatable("called {value}"), "", "tournament rename"),
    "best": Wording(translatable("rounds that count: {value}"), translatable("all rounds count"), "tournament set"),
    "ended": Wording(translatable("ended early"), translatable("not ended early"), "tournament finish"),
    "date": _GAME["date"]._replace(command="tournament"),
    "rounds": Wording(translatable("rounds: {value}"), "", "tournament set"),
    "table_size": Wording(translatable("tables of {value}"), "", "tournament set"),
    "final": Wording(translatable("players in the final: {value}"), "", "tournament set"),
    "deleted": Wording(translatable("deleted"), translatable("in use"), "tournament delete"),
    "entrant/*/name": Wording(
        translatable("{who} is entered"), translatable("{who} is not entered"), "tournament join"
    ),
    "entrant/*/number": Wording(translatable("{who} has start number {value}"), "", "tournament join"),
    "entrant/*/withdrawn": Wording(
        translatable("{who} is withdrawn"), translatable("{who} is not withdrawn"), "tournament withdraw"
    ),
    "entrant/*/club": Wording(
        translatable("{who} plays for {value}"), translatable("{who} has no club"), "tournament entrant"
    ),
    "entrant/*/class": Wording(
        translatable("{who} is in the class {value}"), translatable("{who} has no class"), "tournament entrant"
    ),
    "entrant/*/fixed_table": Wording(
        translatable("{who} always sits at table {value}"),
        translatable("{who} has no fixed table"),
        "tournament entrant",
    ),
    "entrant/*/checked_in": Wording(
        translatable("{who} has checked in"), translatable("{who} has not checked in"), "tournament check-in"
    ),
    "apart/*/from/*": Wording(
        translatable("{both} are kept apart"), translatable("{both} are not kept apart"), "tournament entrant"
    ),
    "round/*": Wording(
        translatable("round {number} is seated"), translatable("round {number} is cancelled"), "tournament cancel"
    ),
    "penalty/*": Wording(
        translatable("{player} has a penalty of {points} ({reason})"),
        translatable("no penalty of {points} for {player} ({reason})"),
        "tournament penalty",
    ),
    "roll_off/*": Wording(
        translatable("a roll-off won by {winners}"), translatable("no roll-off won by {winners}"), "tournament rolloff"
    ),
    "plan": Wording(translatable("the rounds to come are planned anew"), "", "tournament seating"),
}
_CHANGED_IN_BOTH = translatable("{subject} was changed in both stores. Kept: {kept}. Not kept: {other}.")
_NOT_THE_SAME = translatable(
    "{subject} differs, and the first release kept no record of which is newer. Kept: {kept}. Not kept: {other}."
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
        """Nothing for what is not worth telling."""
        ids = list(filter(None, [key.id, key.item]))
        if key.kind == "same" or (key.kind == "apart" and ids != sorted(ids)):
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
        """Where both stores changed one thing, and this store did not know it before. A backup's own are no news."""
        for key, changes in after.by_key.items():
            if len(changes) > len(before.by_key.get(key, changes)):
                cause = _CHANGED_IN_BOTH if after.stamp_of(key) > OLDEST else _NOT_THE_SAME
                known = before.losers(key)
                for value in after.losers(key):
                    if value not in known:
                        yield from self._conflict("changed_in_both", cause, key, value, after)

    def not_applied(self, key: Key, value: object, history: History) -> Iterator[Conflict]:
        return self._conflict("older_format", _NOT_THE_SAME, key, value, history)

    def _conflict(self, code: str, cause: str, key: Key, value: object, history: History) -> Iterator[Conflict]:
        kept, other = (self.fact(key, each, history) for each in (history.values.get(key), value))
        if kept and other and kept != other:
            wording = self._wordings.get(key.pattern)
            way_out = remedy(
                "To change it, see: {command}", command=Command(wording.command if wording else "", help=True)
            )
            yield Conflict(
                code, paragraph(_(cause, subject=self.subject(key, history), kept=kept, other=other), way_out)
            )
