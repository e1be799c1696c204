"""This module answers a line that is typed in `play`. The full screen and the plain prompt share it.

A notice is a remark that comes with a use case's result. A doubt is a question to settle before anything is saved.
"""

from collections.abc import Iterable
from typing import NamedTuple, ParamSpec, TypeVar

from yatzy_cli.base.doubts import Answers
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Text
from yatzy_cli.base.vocabulary import meanings
from yatzy_cli.cli import terminal
from yatzy_cli.cli.screens.pager import StyledText
from yatzy_cli.cli.screens.phrases import for_prompt, help_lines, usage
from yatzy_cli.club.games import advice, lifecycle, scoring, seats
from yatzy_cli.club.leagues.reports import aftermath
from yatzy_cli.club.use_case import Club, UseCase
from yatzy_cli.core.game.advice import has_chances
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.league.aftermath import Aftermath
from yatzy_cli.core.notation.describing import describe
from yatzy_cli.core.notation.entries import split_words
from yatzy_cli.core.notation.prompt import Instruction, read_answer, read_hint, read_instruction
from yatzy_cli.render.finale import finale_lines
from yatzy_cli.render.game.chances import forecast_lines
from yatzy_cli.render.game.hints import hint_in_brief, hint_text
from yatzy_cli.render.game.log import log_lines
from yatzy_cli.render.game.scoreboard import title
from yatzy_cli.render.game.turn import change_lines, totals_line

T = TypeVar("T")
P = ParamSpec("P")


class Reply(NamedTuple):
    lines: tuple[str, ...] = ()
    totals: str = ""  # A reply has these if a box changed. The screen has them on its board.
    show_board: bool = False
    quit: bool = False
    notices: tuple[str, ...] = ()
    in_brief: tuple[str, ...] = ()  # The screen has little room, and shows these in place of the lines.

    @property
    def screen_texts(self) -> list[StyledText]:
        """Return what the screen says: the first line, the notices, and then the other lines.

        A notice may mean that the entry was a slip, so it goes before how the bonus stands.
        """
        lines = [("", text) for text in self.in_brief or self.lines]
        notices = [("notice", text) for text in self.notices]
        return lines[:1] + notices + lines[1:]


class Dialogue:
    """A game at the prompt. `state` is the game as it was last read from the store."""

    def __init__(self, club: Club, state: GameState, *, interactive: bool) -> None:
        self.club = club
        self.state = state
        self.interactive = interactive
        self._notices: list[Text] = []
        self._finale: list[str] = []
        self._game_of_finale: Game | None = None

    @property
    def offers_rematch(self) -> bool:
        return self.interactive and bool(self.state.rematch_order)

    def prompt(self) -> str:
        if self.state.next_player:
            return f"{self.state.next_player.name}> "
        if self.offers_rematch:
            return _("Rematch, with {name} starting? (y or n, and Enter)", name=self.state.rematch_order[0]) + " "
        return "> "

    def reload(self) -> None:
        self.state = self._run(lifecycle.read_game, self.state.game.id)

    def finale(self) -> list[str]:
        """Return the lines that sum up the finished game.

        They take every game to work out, so they are kept until this one changes.
        """
        if self._game_of_finale is None or self._game_of_finale != self.state.game:
            try:
                consequences = aftermath(self.club, self.state.game.id).value
            except YatzyError:  # The winners are known without the rest of the store.
                consequences = Aftermath(None, [], [])
            self._finale = finale_lines(self.state, consequences)
            self._game_of_finale = self.state.game
        return self._finale

    def answer(self, line: str, answers: Answers) -> Reply:
        """Carry the line out, and return the reply.

        If a doubt has no answer in `answers`, nothing is saved and DoubtError is raised, for the caller to ask the
        user.
        """
        self._notices.clear()
        self.club = self.club._replace(answers=answers)
        words = split_words([line])
        reply = self._reply_to(words) if words else Reply()
        return reply._replace(notices=reply.notices + _spell_notices(self._notices))

    def _run(self, use_case: UseCase[P, T], *arguments: P.args, **options: P.kwargs) -> T:
        """Return a use case's result, and keep its notices for the reply."""
        outcome = use_case(self.club, *arguments, **options)
        self._notices += outcome.notices
        return outcome.value

    def _reply_to(self, words: list[str]) -> Reply:
        """Carry out the command that the words give, or else score them as an entry."""
        if self.offers_rematch and (wants_rematch := read_answer(words)) is not None:
            return self._start_rematch() if wants_rematch else Reply(quit=True)
        game_id = self.state.game.id
        instruction = read_instruction(words, self.state)
        command, arguments = instruction
        is_only_explained = not arguments or command == "rename"
        if is_only_explained and (explanation := usage(command, self.state)):
            raise YatzyError("invalid_entry", explanation)
        match command:
            case "quit":
                return Reply(quit=True)
            case "help":
                return self._help_reply(arguments)
            case "log":
                self.reload()
                _title, *lines = log_lines(self.state)
                return Reply(tuple(lines), in_brief=tuple(reversed(lines)))
            case "hint" | "forecast":
                return self.advise(self.club, instruction)
            case "rematch":
                return self._start_rematch()
            case "board":
                self.reload()
                return Reply(show_board=True)
            case "join" | "leave":
                return self._join_or_leave(command, " ".join(arguments))
            case "undo":
                return self._take_change(self._run(scoring.undo, game_id))
            case "correct":
                return self._take_change(self._run(scoring.correct, game_id, arguments))
            case "move":
                return self._take_change(self._run(scoring.move, game_id, arguments))
            case "clear":
                return self._take_change(self._run(scoring.clear, game_id, arguments))
        return self._score(words)

    def _help_reply(self, arguments: list[str]) -> Reply:
        """Return how the command that is named is typed, or else the general help."""
        if arguments:
            command = meanings("prompt")[arguments[0].lower()]
            if explanation := usage(command, self.state):
                return Reply((explanation,))
        return Reply(help_lines(self.state))

    def _join_or_leave(self, command: str, name: str) -> Reply:
        use_case = seats.join if command == "join" else seats.leave
        self.state = self._run(use_case, self.state.game.id, name, undo=False)
        description = describe(self.state, self.state.game.entries[-1])
        return Reply((description,), show_board=self.state.finished)

    def _start_rematch(self) -> Reply:
        self.state = self._run(lifecycle.rematch, self.state.game.id)
        return Reply((title(self.state),))

    def advise(self, club: Club, instruction: Instruction) -> Reply:
        """Return the adviser's reply. This changes nothing here, so the screen can call it from another thread."""
        if instruction.command == "forecast":
            forecast = advice.forecast(club, self.state.game.id)
            return Reply(tuple(forecast_lines(forecast.value)), notices=_spell_notices(forecast.notices))
        usual_aim = "win" if self.interactive and has_chances(self.state.rules) else "total"
        hint = advice.hint(club, self.state.game.id, read_hint(instruction.words, usual_aim))
        lines = hint_text(hint.value, terminal.columns())
        return Reply(tuple(lines), notices=_spell_notices(hint.notices), in_brief=tuple(hint_in_brief(hint.value)))

    def _score(self, words: list[str]) -> Reply:
        """Save the entry. If it is refused because the game was changed elsewhere, read the game again."""
        shown = self.state if self.interactive else None  # This is the game as the user saw it while typing.
        try:
            return self._take_change(self._run(scoring.score, self.state.game.id, words, shown=shown))
        except YatzyError as error:
            if error.code == "game_changed":
                self.reload()
            raise

    def _take_change(self, change: scoring.BoxChange) -> Reply:
        """Go on with the game as it is after the change, and return the reply that tells of it."""
        self.state = change.after
        lines = tuple(change_lines(change.before, change.after))
        totals = totals_line(change.before, change.after)
        reply = Reply(lines, totals, show_board=self.state.finished)
        if self.interactive and change.before.finished and change.after.finished:
            # The finale has been seen, so the screen tells what was mended, and then who wins.
            return reply._replace(in_brief=(*lines[:1], *self.finale()))
        return reply


def _spell_notices(notices: Iterable[Text]) -> tuple[str, ...]:
    return tuple(for_prompt(notice) for notice in notices)
