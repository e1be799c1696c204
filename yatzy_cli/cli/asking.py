"""This module puts doubts to whoever sits at the terminal. The screens show the same questions in their own way.

A doubt is a question about something that is allowed, but more likely a slip. Nothing is saved until it is answered.
A use case that ends with open doubts fails with a DoubtError, and is run again with the answers.
"""

from collections.abc import Mapping, Sequence

import typer

from yatzy_cli.base.doubts import AS_TYPED, Answers, Doubt, DoubtError, not_saved
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.vocabulary import meanings
from yatzy_cli.cli import terminal

ENTER = "\r"
ESCAPE = "\x1b"
_GIVING_UP = "0"


class Questions:
    """The doubts that a use case has left open, which are answered with one key each."""

    def __init__(self, doubts: Sequence[Doubt], answers: Answers) -> None:
        self._waiting = list(doubts)
        self.answers = answers

    @property
    def is_open(self) -> bool:
        return bool(self._waiting)

    def lines(self) -> list[str]:
        """Return the first waiting doubt's message, and a line for each key that answers it."""
        doubt = self._waiting[0]
        choices = [f"  {key}  {answer.label}" for key, answer in enumerate(doubt.answers, 1)]
        if doubt.is_first_certain:
            choices[0] += " " + _("(Enter)")
        choices.append(f"  {_GIVING_UP}  {_('Save nothing')}")
        return doubt.message.split("\n") + choices

    def press(self, key: str) -> bool:
        """Take the key, and return whether it answered the first waiting doubt. Giving up raises a refusal."""
        doubt = self._waiting[0]
        if key in (_GIVING_UP, ESCAPE):
            raise not_saved()
        answers_by_key = {str(number): answer for number, answer in enumerate(doubt.answers, 1)}
        if doubt.is_first_certain:
            answers_by_key[ENTER] = doubt.answers[0]
        if key not in answers_by_key:
            return False
        answer = answers_by_key[key]
        self.answers = self.answers.including(doubt, answer)
        self._waiting.pop(0)
        if answer.value != AS_TYPED:
            # Another name or date may do away with other kinds of doubt. If not, the next run brings them back.
            self._waiting = [other for other in self._waiting if other.code == doubt.code]
        return True


def ask(doubts: Sequence[Doubt], answers: Answers) -> Answers:
    """Ask about the doubts, and return `answers` with the user's added. Giving up raises a refusal."""
    questions = Questions(doubts, answers)
    while questions.is_open:
        terminal.warn("\n".join(questions.lines()))
        is_answered = False
        while not is_answered:
            is_answered = questions.press(_next_key())
    return questions.answers


def choose(question: str, labels: Mapping[str, str]) -> str:
    """Return the key of the label that the user chooses. Giving up raises a refusal."""
    choices = {**labels, _GIVING_UP: _("Save nothing")}
    choice_lines = [f"  {key}  {label}" for key, label in choices.items()]
    terminal.warn("\n".join([question, *choice_lines]))
    while (key := _next_key()) not in labels:
        if key in (_GIVING_UP, ESCAPE):
            raise not_saved()
    return key


def confirm(question: str) -> bool:
    """Return whether the user says yes. Enter says so too."""
    terminal.warn(f"{question} {_('Press Enter or y for yes, and n for no.')}")
    while True:
        key = _next_key().lower()
        answer = meanings("answers").get(key)
        if key == ENTER or answer == "yes":
            return True
        if key in (_GIVING_UP, ESCAPE) or answer == "no":
            return False


def _next_key() -> str:
    """Wait for a key, and return its character. The end of the input counts as Esc."""
    try:
        typed = typer.getchar()
    except EOFError:
        return ESCAPE
    if not typed:  # The terminal has been closed.
        return ESCAPE
    if typed.startswith(ESCAPE):  # An arrow key begins with an escape. It is kept whole, so that it is no answer.
        return typed
    return ENTER if typed[0] == "\n" else typed[0]


def refusal_at_line(number: int, error: YatzyError, spelled_text: str) -> YatzyError:
    """Return the error again, with the number of the piped line that caused it. `spelled_text` is its message."""
    if not isinstance(error, DoubtError):
        return YatzyError(error.code, _("Line {line}: {message}", line=number, message=spelled_text))
    doubts = "\n".join(doubt.message for doubt in error.doubts)
    return DoubtError(
        error.doubts,
        _("Line {line}: {message}", line=number, message=doubts),
        _("The lines before it are saved.") if number > 1 else "",
        _("To save this line as it is, go on from it with --as-typed."),
    )
