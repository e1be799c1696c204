"""This module holds what the prompt of `play` says of its own commands, in the current language and with its words."""

from yatzy_cli.base.i18n import _, translatable
from yatzy_cli.base.messages import Command, Text, spelled
from yatzy_cli.base.vocabulary import meanings, word_for
from yatzy_cli.cli.terminal import in_a_shell, typed_word
from yatzy_cli.core.game.state import GameState

_SAME_AT_THE_PROMPT = ("correct", "clear", "board", "undo")  # These shell commands are the prompt's too.
_USAGE = {
    "correct": translatable("{correct} PLAYER BOX VALUE changes a box: {correct} {name} {box} 66655"),
    "move": translatable("{move} PLAYER BOX {to} BOX or PLAYER moves a score: {move} {name} {box} {to} {other_box}"),
    "clear": translatable("{clear} PLAYER BOX empties a box: {clear} {name} {box}"),
    "join": translatable("{join} PLAYER seats someone who comes late, or comes back: {join} Carl"),
    "leave": translatable("{leave} PLAYER marks someone who goes early: {leave} {name}"),
    "rename": translatable("To mend a name, type {quit} and then: yatzy player rename WRONG RIGHT"),
    "review": translatable("To see what decided the game, type {quit} and then: yatzy review --game {game}"),
    "hint": translatable("{hint} DICE says what to keep. Add the throws left, or 0 for the box: {hint} {dice} 1"),
}


def _placeholder_words() -> dict[str, str]:
    """Return the current language's word for each of the prompt's commands, and for "to" and "strike"."""
    commands = {command: word_for("prompt", command) for command in meanings("prompt").values()}
    return {**commands, "to": word_for("entries", "to"), "strike": word_for("entries", "strike")}


def command_words() -> list[str]:
    """Return the current language's word for each of the prompt's commands."""
    commands = dict.fromkeys(meanings("prompt").values())
    return [word_for("prompt", command) for command in commands]


def _spell_for_prompt(command: Command) -> str:
    """Return the command as it is typed at the prompt, or as in a shell if the prompt has nothing like it."""
    if command.name in _SAME_AT_THE_PROMPT:
        arguments = [typed_word(argument) for argument in command.arguments]
        return " ".join([word_for("prompt", command.name), *arguments])
    if command.name == "leave" and command.options.get("undo"):
        player = typed_word(command.arguments[0])
        return f"{word_for('prompt', 'join')} {player}"
    if command == Command("new-game"):
        return word_for("prompt", "rematch")
    return in_a_shell(command)


def for_prompt(text: Text) -> str:
    """Return the text, with any command that it suggests spelled as it is typed at the prompt."""
    return spelled(text, _spell_for_prompt)


def usage(command: str, state: GameState) -> str:
    """Return how a command is typed, or "" for one that needs no explaining."""
    if command not in _USAGE:
        return ""
    box, other_box = ("h.1", "h.2") if state.rules.columns > 1 else ("h", "c")
    dice = ("13356" * 3)[: state.rules.dice]
    return _(
        _USAGE[command],
        name=state.players[0].name,
        dice=dice,
        box=box,
        other_box=other_box,
        game=state.game.id,
        **_placeholder_words(),
    )


def welcome() -> str:
    return _("Type a field and the dice, as in h 66655, or just the dice. More: {help}", **_placeholder_words())


def help_lines(state: GameState) -> tuple[str, ...]:
    words = _placeholder_words() | {"name": state.players[0].name}
    if state.rules.columns > 1:
        turn = _("A turn: 66655 · h 66655 · h 2 28 · 4.3 -4 · 6 ok · large · {strike} y · {name} c 23", **words)
    else:
        turn = _("A turn: 66655 · h 66655 · 4 44412 · large · {strike} y · {name} c 23", **words)
    return (
        turn,
        _("A slip: {undo} · {correct} · {move} · {clear} · {rename} (type one to see how)", **words),
        _("Also: {log} · {hint} · {forecast} · {join} · {leave} · {rematch} · {quit}", **words),
        _("Board: * leads, × is struck, 28? is what the dice would give", **words),
        _("With many players, 142/55 under a name is the total and the best column"),
    )
