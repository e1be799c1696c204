"""This module puts the changes in a history into words.

A change gives a key, such as player/ID/name, a value, or takes its value away with None.
The wordings are listed by the key's pattern, which has stars for its ids. A key that is not listed is shown as it is.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from yatzy_cli.base.i18n import _, listed, translatable, translated
from yatzy_cli.base.messages import Command, paragraph, remedy
from yatzy_cli.core.history import OLDEST, Conflict, History, Key
from yatzy_cli.core.league.roster import Roster


class Wording(NamedTuple):
    """How to say that a key has a value, and that it has none. An empty text is not told."""

    with_value: str  # It can have {value} or the value's own keys, and {who} or {both} for the players in the key.
    without_value: str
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
    """It tells of the changes in one history, whose `kind` is "game", "club" or "tournament".

    `subject` is the name of the game or the tournament. In the club's history, each key names its own subject.
    """

    def __init__(self, kind: str, roster: Roster, subject: str = "") -> None:
        self._wordings = WORDINGS[kind]
        self._roster = roster
        self._subject = subject

    def _value_in_words(self, value: object) -> str:
        """Return the value as text, in which the id of a player or a league is replaced by the name."""
        if isinstance(value, list):
            return listed(self._value_in_words(item) for item in value)
        own_id = self._roster.own_id(str(value))
        player_or_league = self._roster.players.get(own_id) or self._roster.leagues.get(own_id)
        return player_or_league.name if player_or_league else str(value)

    def subject(self, key: Key, history: History) -> str:
        """Return the name of the game, tournament, player or league that the key is about."""
        if self._subject:
            return self._subject
        name = history.values.get(Key(key.kind, key.id, "name"))
        return str(name) if name else self._value_in_words(key.id)

    def fact(self, key: Key, value: object, history: History) -> str:
        """Return a key's value in words, or an empty text if it is not worth telling."""
        ids = [any_id for any_id in (key.id, key.item) if any_id]
        # A pair who are kept apart have a key each way round, and are told of once.
        is_mirror_image = key.kind == "apart" and ids != sorted(ids)
        if key.kind in ("same", "given_up") or is_mirror_image:
            return ""
        wording = self._wordings.get(key.pattern)
        if wording is None:
            return f"{key} = {value}"
        sentence = wording.without_value if value is None else wording.with_value
        if not sentence:
            return ""
        placeholders = defaultdict(str, self._details_in_words(key, value, history))
        placeholders["value"] = self._value_in_words(value)
        placeholders["who"] = self._value_in_words(ids[-1:])
        placeholders["both"] = self._value_in_words(ids)
        return translated(sentence).format_map(placeholders)

    def _details_in_words(self, key: Key, value: object, history: History) -> dict[str, str]:
        """Return the parts of a value that is a dict. For one that was taken away, they are those of the last one."""
        if value is None and (earlier_values := history.all_values(key)):
            value = earlier_values[0]
        if not isinstance(value, dict):
            return {}
        return {name: self._value_in_words(detail) for name, detail in value.items()}

    def changes(self, before: History, after: History, keys: Iterable[Key]) -> list[str]:
        """Return a line of "subject: fact" for each of the keys whose value has changed and is worth telling."""
        lines = []
        for key in keys:
            value = after.values.get(key)
            if value != before.values.get(key) and (fact := self.fact(key, value, after)):
                lines.append(f"{self.subject(key, before)}: {fact}")
        return lines

    def conflicts(self, before: History, after: History) -> Iterator[Conflict]:
        """Yield a conflict wherever both stores changed one thing, unless this store knew of it before.

        `before` is this store's history, and `after` is both stores' as one. A loser is a value that gave way to the
        other store's. The stamp OLDEST means that it is not known when a value was given.
        """
        for key, changes in after.by_key.items():
            has_further_changes = key in before.by_key and len(changes) > len(before.by_key[key])
            if not has_further_changes:
                continue
            sentence = _CHANGED_IN_BOTH if after.stamp_of(key) > OLDEST else _NOT_THE_SAME
            known_losers = before.losers(key)
            for loser in after.losers(key):
                if loser not in known_losers:
                    yield from self._conflict(sentence, key, after.values.get(key), loser, after)

    def changed_in_both(self, key: Key, kept: object, other: object, history: History) -> Iterator[Conflict]:
        """Yield the conflict for a key that both stores changed, if the difference is worth telling."""
        return self._conflict(_CHANGED_IN_BOTH, key, kept, other, history)

    def undated_difference(self, key: Key, kept: object, other: object, history: History) -> Iterator[Conflict]:
        """Yield the conflict for two values of which neither is known to be newer, if it is worth telling."""
        return self._conflict(_NOT_THE_SAME, key, kept, other, history)

    def _conflict(self, sentence: str, key: Key, kept: object, other: object, history: History) -> Iterator[Conflict]:
        """Yield one conflict between the two values, or none if they read alike or either has no words."""
        kept_fact = self.fact(key, kept, history)
        other_fact = self.fact(key, other, history)
        if not kept_fact or not other_fact or kept_fact == other_fact:
            return
        wording = self._wordings.get(key.pattern)
        command_name = wording.command if wording else ""
        way_out = remedy("To change it, see: {command}", command=Command(command_name, help=True))
        cause = _(sentence, subject=self.subject(key, history), kept=kept_fact, other=other_fact)
        yield Conflict("changed_in_both", paragraph(cause, way_out))
