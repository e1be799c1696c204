"""Which entrant a typed name, start number or beginning of a name means."""

from collections.abc import Callable, Sequence

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, either
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.core.names import name_key, suggestion
from yatzy_cli.core.tournament.facts import Entrant, Tournament
from yatzy_cli.store.transaction import Transaction


def _exact_finder(store: Transaction, tournament: Tournament) -> Callable[[str], Entrant | None]:
    roster = store.whole_roster()
    by_player = {roster.identify(entrant.player): entrant for entrant in reversed(tournament.entrants)}
    by_number = {str(entrant.number): entrant for entrant in reversed(tournament.entrants)}

    def find(text: str) -> Entrant | None:
        known = roster.named(text)
        return (known and by_player.get(roster.kept(known).ref)) or by_number.get(text.strip().lstrip("0"))

    return find


def entrant_named(store: Transaction, tournament: Tournament, text: str) -> Entrant:
    return _exact_finder(store, tournament)(text) or _by_beginning(store, tournament, text)


def _by_beginning(store: Transaction, tournament: Tournament, text: str) -> Entrant:
    """A club member who is not entered is never taken for an entrant with a longer name."""
    names = {store.roster.identify(entrant.player).name: entrant for entrant in tournament.entrants}
    key = "" if store.roster.named(text) else name_key(text)
    matches = [name for name in names if key and name_key(name).startswith(key)]
    if len(matches) > 1:
        choices = either(f"{name} ({names[name].number})" for name in matches[:8])
        raise YatzyError(
            "ambiguous_player", _("“{text}” can be {names}. Type more of the name.", text=text, names=choices)
        )
    if matches:
        return names[matches[0]]
    raise YatzyError(
        "unknown_player",
        _("Nobody called “{player}” is entered in {name}.", player=text[:60], name=tournament.name),
        suggestion(text, names) or remedy("See: {command}", command=Command("tournament entrants", tournament.name)),
    )


def entrants_named(store: Transaction, tournament: Tournament, words: Sequence[str]) -> list[Entrant]:
    """Words that are no entrants by themselves may be one full name without its quotes."""
    exactly = _exact_finder(store, tournament)
    found = []
    at = 0
    while at < len(words):
        length = next((length for length in (1, 4, 3, 2) if exactly(" ".join(words[at : at + length]))), 1)
        pair = words[at : at + 2]
        if length == 1 < len(pair) and not exactly(pair[1]) and exactly(" ".join(pair)):
            length = 2
        text = " ".join(words[at : at + length])
        found.append(exactly(text) or _by_beginning(store, tournament, text))
        at += length
    return found
