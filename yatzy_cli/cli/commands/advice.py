"""The commands that ask the adviser."""

import re
from typing import TYPE_CHECKING, Annotated, Literal

from yatzy_cli.base.i18n import later
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.options import Game, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club.games import advice
from yatzy_cli.core.notation.entries import split_words
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.render.game.advice import hint_text, option_json, review_json, review_lines
from yatzy_cli.store.transaction import Store

if TYPE_CHECKING:
    from yatzy_cli.adviser import Adviser


def _adviser(rules: Rules, store: Store) -> "Adviser":
    from yatzy_cli.adviser import Adviser  # The help lists these commands, and should not wait for numpy.

    return Adviser(rules, store.progress)


@command(
    "hint",
    later("Ask what to keep, or where to write the dice."),
    "13356",
    "Anna 66655 --throws-left 0 --aim column",
    details=later("The first hint builds its tables, which takes seconds, or minutes for many columns."),
)
def hint(
    dice: Annotated[list[str], argument("[PLAYER] DICE", later("Without a player, whoever is next."))],
    throws_left: Annotated[
        int,
        option("--throws-left", value="0|1|2", text=later("How many throws are left; 2 if not given."), low=0, high=2),
    ] = 2,
    aim: Annotated[
        Literal["total", "column"], option("--aim", value="total|column", text=later("The prize to play for."))
    ] = "total",
    game: Game = None,
) -> None:
    player, thrown = advice.position(session.store(), game, split_words(dice))
    options = _adviser(player.card.rules, session.store()).options(player.card, thrown, throws_left, aim)
    document = {"player": player.name, "options": list(map(option_json, options))}
    session.answer(document, *hint_text(player, thrown, throws_left, options))


def hint_lines(store: Store, game: int, words: list[str]) -> list[str]:
    """At the prompt: [PLAYER] DICE, and then the throws left and the aim, with or without their flags."""
    line = re.sub(r"--(throws-left|aim)[= ]", "", " ".join(words))
    found = re.fullmatch(r"(.*?(?:[0-9,]{3}|(?:[0-9] ){4}[0-9]))((?: (?:[012]|total|column|søjle))+)", line)
    typed, extras = (found[1].split(), found[2].split()) if found else (line.split(), [])
    throws_left = next((int(word) for word in extras if word.isdigit()), 2)
    aim = "column" if {"column", "søjle"}.intersection(extras) else "total"
    player, thrown = advice.position(store, game, typed)
    options = _adviser(player.card.rules, store).options(player.card, thrown, throws_left, aim)
    return hint_text(player, thrown, throws_left, options)


@command(
    "review",
    later("See what the choices in a game cost, and what was luck."),
    "",
    "--game 7",
    details=later("Type a turn's throws as 55126/55444/44412 to have the keeps judged too."),
)
def review(game: Game = None) -> None:
    from yatzy_cli.adviser.review import review as review_card

    state = advice.game_to_advise(session.store(), game)
    adviser = _adviser(state.rules, session.store())
    reviews = [review_card(adviser, state, player) for player in state.players]
    text = "\n\n".join("\n".join(review_lines(each)) for each in reviews)
    session.answer({"game": state.game.id, "players": list(map(review_json, reviews))}, text)


def show_forecast(game: int | None) -> None:
    from yatzy_cli.render.game.board import board_lines
    from yatzy_cli.render.game.for_scripts import game_json

    state = advice.game_to_advise(session.store(), game)
    adviser = _adviser(state.rules, session.store())
    forecast = {p.seat: adviser.expected_total(p.card) if p.playing else p.total for p in state.players}
    if session.as_json:
        document = game_json(state)
        for player, expected in zip(document["players"], forecast.values(), strict=True):
            player["forecast"] = round(expected, 6)
        terminal.say_json(document)
    else:
        terminal.say_styled(board_lines(state, terminal.columns(), forecast))
