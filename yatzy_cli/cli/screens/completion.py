"""This module completes what is typed at the prompt of `play`, when Tab is pressed."""

from collections.abc import Iterable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from yatzy_cli.cli.screens.dialogue import Dialogue
from yatzy_cli.cli.screens.phrases import command_words
from yatzy_cli.core.names import name_key


class NameCompleter(Completer):
    """It completes players, fields and, at the start of a line, commands. A field's other names are the last resort."""

    def __init__(self, dialogue: Dialogue) -> None:
        self.dialogue = dialogue

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        state = self.dialogue.state
        typed = document.text_before_cursor
        players = [player.name for player in state.players]
        fields = [field.name for field in state.rules.fields]
        other_field_names = [name for field in state.rules.fields for name in field.names.values()]
        # A name can have several words, so the longest end of the line that begins one is completed.
        for start in _word_starts(typed):
            beginning = typed[start:]
            commands = command_words() if start == 0 else []
            matches = _longer_names(beginning, players + fields + commands)
            if not matches:
                matches = _longer_names(beginning, other_field_names)
            if matches:
                for name in matches:
                    yield Completion(name, start_position=-len(beginning))
                return


def _word_starts(line: str) -> list[int]:
    """Return 0, and each position that comes just after a space."""
    after_spaces = [position + 1 for position, character in enumerate(line) if character == " "]
    return [0, *after_spaces]


def _longer_names(beginning: str, names: Iterable[str]) -> list[str]:
    """Return, once each, the names that begin in that way and have more to them."""
    key = name_key(beginning)
    return [name for name in dict.fromkeys(names) if name_key(name).startswith(key) and name_key(name) != key]
