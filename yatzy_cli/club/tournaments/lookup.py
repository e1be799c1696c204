"""This module finds the entrant that a typed name, start number or beginning of a name means."""

from collections.abc import Callable, Sequence

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, either
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.core.names import name_key, suggestion
from yatzy_cli.core.tournament.facts import Entrant, Tournament
from yatzy_cli.store.transaction import Transaction

_ExactFinder = Callable[[str], Entrant | None]
_MOST_CHOICES_SHOWN = 8


def _exact_finder(store: Transaction, tournament: Tournament) -> _ExactFinder:
    """Return a function that gives the entrant with that whole name or start number, or None."""
    roster = store.whole_roster()
    # They are taken in reverse, so that the first entrant wins if two share a player or a number.
    by_player = {roster.identify(entrant.player): entrant for entrant in reversed(tournament.entrants)}
    by_number = {str(entrant.number): entrant for entrant in reversed(tournament.entrants)}

    def find(text: str) -> Entrant | None:
        if member := roster.named(text):
            player = roster.kept(member).ref
            if player in by_player:
                return by_player[player]
        return by_number.get(text.strip().lstrip("0"))

    return find


def entrant_named(store: Transaction, tournament: Tournament, text: str) -> Entrant:
    """Return the entrant that the text means. Refuse if it means none, or more than one."""
    find_exactly = _exact_finder(store, tournament)
    return find_exactly(text) or _find_by_beginning(store, tournament, text)


def _find_by_beginning(store: Transaction, tournament: Tournament, text: str) -> Entrant:
    """Return the one entrant whose name begins with the text, or refuse."""
    by_name = {store.roster.identify(entrant.player).name: entrant for entrant in tournament.entrants}
    beginning = name_key(text)
    matches = []
    # A club member who is not entered is never taken for an entrant with a longer name.
    if not store.roster.named(text) and beginning:
        matches = [name for name in by_name if name_key(name).startswith(beginning)]
    if len(matches) > 1:
        choices = either(f"{name} ({by_name[name].number})" for name in matches[:_MOST_CHOICES_SHOWN])
        raise YatzyError(
            "ambiguous_player", _("“{text}” can be {names}. Type more of the name.", text=text, names=choices)
        )
    if matches:
        return by_name[matches[0]]
    raise YatzyError(
        "unknown_player",
        _("Nobody called “{player}” is entered in {name}.", player=text[:60], name=tournament.name),
        suggestion(text, by_name) or remedy("See: {command}", command=Command("tournament entrants", tournament.name)),
    )


def entrants_named(store: Transaction, tournament: Tournament, words: Sequence[str]) -> list[Entrant]:
    """Return the entrants that the words mean, in order. Several words may be one full name without its quotes."""
    find_exactly = _exact_finder(store, tournament)
    entrants = []
    start = 0
    while start < len(words):
        end = start + _words_in_name(find_exactly, words, start)
        text = " ".join(words[start:end])
        entrants.append(find_exactly(text) or _find_by_beginning(store, tournament, text))
        start = end
    return entrants


def _words_in_name(find_exactly: _ExactFinder, words: Sequence[str], start: int) -> int:
    """Return how many words from `start` make up one name. The count may reach past the last word."""

    def is_entrant(first: int, count: int) -> bool:
        return find_exactly(" ".join(words[first : first + count])) is not None

    if is_entrant(start, 1):
        # "Anna" may be entered as well as "Anna Berg". The next word is hers, unless it is an entrant by itself.
        has_next_word = start + 1 < len(words)
        if has_next_word and not is_entrant(start + 1, 1) and is_entrant(start, 2):
            return 2
        return 1
    for count in (4, 3, 2):
        if is_entrant(start, count):
            return count
    return 1
