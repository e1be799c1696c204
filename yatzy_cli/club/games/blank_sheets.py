"""Find the rules to explain, and prepare the blank scoresheets to print."""

from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.club.games.access import open_game
from yatzy_cli.club.use_case import Outcome, reading
from yatzy_cli.core.game.facts import MAX_PLAYERS
from yatzy_cli.core.game.slips import unlikely_rules
from yatzy_cli.core.names import Ref, clean_name, name_key, refuse_repeats
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.exchange.rule_files import RulesChoice
from yatzy_cli.store.transaction import Transaction

MAX_PAGES = 20_000


class BlankSheet(NamedTuple):
    rules: Rules
    names: list[str]  # A player who is not named has an empty one.


def rule_set(choice: RulesChoice) -> Outcome[Rules]:
    """Return the rules that were chosen, with a notice of anything odd in them. This needs no store."""
    rules = choice.resolve()
    return Outcome(rules, tuple(unlikely_rules(rules)))


@reading
def rules_of_game(store: Transaction, game_id: int, choice: RulesChoice) -> Rules:
    """Return the game's rules, as `choice` varies them. Refuse a choice of another number of dice."""
    rules = open_game(store, game_id).rules
    if choice.dice not in (None, rules.dice):
        message = _(
            "Game {game} is played with {own} dice, not {dice}. Leave out --dice.",
            game=game_id,
            own=rules.dice,
            dice=choice.dice,
        )
        raise YatzyError("no_rules_for_dice", message)
    return choice.resolve(rules)


def blank_sheet(names: Sequence[str], players: int | None, copies: int, choice: RulesChoice) -> Outcome[BlankSheet]:
    """Return the rules and names for a sheet with room for `players`, by default just those who are named.

    Refuse a repeated name, more names than room, and too many players or pages.
    """
    cleaned_names = [clean_name(name) for name in names]
    refuse_repeats(Ref(name_key(name), name) for name in cleaned_names)
    seats = players or len(cleaned_names)
    if seats < len(cleaned_names):
        message = _(
            "There are {names} names and room for {players}. Raise --players, or leave it out.",
            names=len(cleaned_names),
            players=seats,
        )
        raise UsageError(message)
    if seats > MAX_PLAYERS or seats * copies > MAX_PAGES:
        message = _(
            "A sheet takes at most {limit} players, and fewer in many copies. Print it in several goes.",
            limit=MAX_PLAYERS,
        )
        raise YatzyError("too_many_players", message)
    rules_outcome = rule_set(choice)
    blank_names = [""] * (seats - len(cleaned_names))
    sheet = BlankSheet(rules_outcome.value, cleaned_names + blank_names)
    return Outcome(sheet, rules_outcome.notices)
