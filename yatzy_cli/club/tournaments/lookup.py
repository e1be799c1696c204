"""Which entrant a typed name, start number or beginning of a name means."""

from collections.abc import Sequence

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, either
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.core.names import name_key, suggestion
from yatzy_cli.core.tournament.facts import Entrant, Tournament
from yatzy_cli.store.transaction import Transaction


def _exactly(store: Transaction, tournament: Tournament, text: str) -> Entrant | None:
    roster = store.whole_roster()
    who = (known := roster.named(text)) and roster.kept(known).ref
    by_name = (each for each in tournament.entrants if who and roster.identify(each.player) == who)
    by_number = (each for each in tournament.entrants if str(each.number) == text.strip().lstrip("0"))
    return next(by_name, None) or next(by_number, None)


def entrant_named(store: Transaction, tournament: Tournament, text: str) -> Entrant:
    """A club member who is not entered is never taken for an entrant with a longer name."""
    if entrant := _exactly(store, tournament, text):
        return entrant
    names = {store.roster.identify(each.player).name: each for each in tournament.entrants}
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
    found = []
    while words:
        runs = (words[:length] for length in (1, 4, 3, 2))
        run = next((run for run in runs if _exactly(store, tournament, " ".join(run))), words[:1])
        if len(run) == 1 < len(words) and not _exactly(store, tournament, words[1]):
            run = words[:2] if _exactly(store, tournament, " ".join(words[:2])) else run
        found.append(entrant_named(store, tournament, " ".join(run)))
        words = words[len(run) :]
    return found
