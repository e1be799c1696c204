"""Changes in words. A key that is not listed here is shown as it is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from yatzy_cli.base.i18n import _, later, listed, translated
from yatzy_cli.base.messages import Command, paragraph, remedy
from yatzy_cli.core.history import OLDEST, Conflict, History
from yatzy_cli.core.league.history import subject_of
from yatzy_cli.core.league.roster import Roster


class Wording(NamedTuple):
    given: str  # with {value} or the value's own keys, and {who} for a player in the key
    taken_away: str
    command: str  # that changes it


_GAME = {
    "date": Wording(later("the date is {value}"), later("no date"), "edit"),
    "league": Wording(later("in the league {value}"), later("in no league"), "edit"),
    "deleted": Wording(later("deleted"), later("in use"), "restore"),
    "note": Wording(later("the note is “{value}”"), later("no note"), "edit"),
    "confirmed": Wording(later("the result is confirmed"), "", "tournament confirm"),
}
_CLUB = {
    "player/*/name": Wording(later("called {value}"), later("deleted"), "player rename"),
    "player/*/guest": Wording(later("a guest"), later("not a guest"), "player guest"),
    "player/*/merged_into": Wording(later("merged into {value}"), later("not merged"), "player unmerge"),
    "league/*/name": Wording(later("called {value}"), later("deleted"), "league rename"),
    "league/*/rules": Wording(later("played by the rules {name}"), "", "league list"),
    "league/*/rank_by": Wording(later("ranked by {value}"), later("ranked in the usual order"), "league set"),
    "league/*/min_games": Wording(later("games for a place: {value}"), later("no minimum of games"), "league set"),
    "league/*/best": Wording(later("games that count: {value}"), later("all games count"), "league set"),
    "league/*/season/*": Wording(
        later("the season {label} starts on {since}"), later("no season {label}"), "season start"
    ),
    "league/*/ended/*": Wording(
        later("the season {label} ends on {until}"), later("the season {label} has no end"), "season end"
    ),
    "league/*/adjustment/*": Wording(
        later("{player} gets {points} points ({reason})"),
        later("no {points} points for {player} ({reason})"),
        "league adjust",
    ),
    "league/*/deleted": Wording(later("deleted"), later("in use"), "league delete"),
    "league/*/guest/*": Wording(later("{who} is a guest"), later("{who} is not a guest"), "player guest"),
}
_TOURNAMENT = {
    "name": Wording(later("called {value}"), "", "tournament rename"),
    "best": Wording(later("rounds that count: {value}"), later("all rounds count"), "tournament set"),
    "ended": Wording(later("ended early"), later("not ended early"), "tournament finish"),
    "date": _GAME["date"]._replace(command="tournament"),
    "rounds": Wording(later("rounds: {value}"), "", "tournament set"),
    "table_size": Wording(later("tables of {value}"), "", "tournament set"),
    "final": Wording(later("players in the final: {value}"), "", "tournament set"),
    "deleted": Wording(later("deleted"), later("in use"), "tournament delete"),
    "entrant/*/name": Wording(later("{who} is entered"), later("{who} is not entered"), "tournament join"),
    "entrant/*/number": Wording(later("{who} has start number {value}"), "", "tournament join"),
    "entrant/*/withdrawn": Wording(later("{who} is withdrawn"), later("{who} is not withdrawn"), "tournament withdraw"),
    "entrant/*/club": Wording(later("{who} plays for {value}"), later("{who} has no club"), "tournament entrant"),
    "entrant/*/class": Wording(
        later("{who} is in the class {value}"), later("{who} has no class"), "tournament entrant"
    ),
    "entrant/*/fixed_table": Wording(
        later("{who} always sits at table {value}"), later("{who} has no fixed table"), "tournament entrant"
    ),
    "entrant/*/checked_in": Wording(
        later("{who} has checked in"), later("{who} has not checked in"), "tournament check-in"
    ),
    "apart/*/from/*": Wording(later("{both} are kept apart"), later("{both} are not kept apart"), "tournament entrant"),
    "round/*": Wording(later("round {number} is seated"), later("round {number} is cancelled"), "tournament cancel"),
    "penalty/*": Wording(
        later("{player} has a penalty of {points} ({reason})"),
        later("no penalty of {points} for {player} ({reason})"),
        "tournament penalty",
    ),
    "roll_off/*": Wording(
        later("a roll-off won by {winners}"), later("no roll-off won by {winners}"), "tournament rolloff"
    ),
    "plan": Wording(later("the rounds to come are planned anew"), "", "tournament seating"),
}
_CHANGED_IN_BOTH = later("{subject} was changed in both stores. Kept: {kept}. Not kept: {other}.")
_NOT_THE_SAME = later(
    "{subject} differs, and the first release kept no record of which is newer. Kept: {kept}. Not kept: {other}."
)
WORDINGS = {"game": _GAME, "club": _CLUB, "tournament": _TOURNAMENT}


def pattern_of(key: str) -> str:
    """ "player/*/name", for any player."""
    return "/".join("*" if at % 2 else part for at, part in enumerate(key.split("/")))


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

    def subject(self, key: str, history: History) -> str:
        named = "/".join([*key.split("/")[:2], "name"])
        return self._subject or str(history.values.get(named) or self._name(subject_of(key)))

    def fact(self, key: str, value: object, history: History) -> str:
        """Nothing for what is not worth telling."""
        ids = key.split("/")[1::2]
        if key.startswith("same/") or (key.startswith("apart/") and ids != sorted(ids)):
            return ""
        if (wording := self._wordings.get(pattern_of(key))) is None:
            return f"{key} = {value}"
        details = next(iter(history.all_values(key)), None) if value is None else value
        names = {name: self._name(item) for name, item in details.items()} if isinstance(details, dict) else {}
        names |= {"value": self._name(value), "who": self._name(ids[-1:]), "both": self._name(ids)}
        sentence = wording.taken_away if value is None else wording.given
        return translated(sentence).format_map(defaultdict(str, names)) if sentence else ""

    def changes(self, before: History, after: History, keys: Iterable[str]) -> list[str]:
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

    def not_applied(self, key: str, value: object, history: History) -> Iterator[Conflict]:
        return self._conflict("older_format", _NOT_THE_SAME, key, value, history)

    def _conflict(self, code: str, cause: str, key: str, value: object, history: History) -> Iterator[Conflict]:
        kept, other = (self.fact(key, each, history) for each in (history.values.get(key), value))
        if kept and other and kept != other:
            wording = self._wordings.get(pattern_of(key))
            way_out = remedy(
                "To change it, see: {command}", command=Command(wording.command if wording else "", help=True)
            )
            yield Conflict(
                code, paragraph(_(cause, subject=self.subject(key, history), kept=kept, other=other), way_out)
            )
