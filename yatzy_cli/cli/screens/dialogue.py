"""Answering a line that is typed in `play`. The screen and the plain prompt share it."""

from typing import NamedTuple, ParamSpec, TypeVar

from yatzy_cli.base.doubts import Answers
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Text
from yatzy_cli.base.vocabulary import meanings
from yatzy_cli.cli import terminal
from yatzy_cli.cli.screens.pager import Said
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
    totals: str = ""  # The screen has these on its board.
    show_board: bool = False
    quit: bool = False
    notices: tuple[str, ...] = ()
    in_brief: tuple[str, ...] = ()  # The screen shows these if it has no room for the lines.

    @property
    def said(self) -> list[Said]:
        """Return what the screen says.

        A notice may mean that the entry was a slip, so it goes before how the bonus stands.
        """
        lines = [("", text) for text in self.in_brief or self.lines]
        return [*lines[:1], *(("notice", text) for text in self.notices), *lines[1:]]


class Dialogue:
    def __init__(self, club: Club, state: GameState, *, interactive: bool) -> None:
        self.club = club
        self.state = state
        self.interactive = interactive
        self._notices: list[Text] = []
        self._finale: tuple[Game, list[str]] | None = None

    @property
    def offers_rematch(self) -> bool:
        return self.interactive and bool(self.state.rematch_order)

    def prompt(self) -> str:
        if self.state.next_player:
            return f"{self.state.next_player.name}> "
        if self.offers_rematch:
            return _("Rematch, with {name} starting? (y/n)", name=self.state.rematch_order[0]) + " "
        return "> "

    def reload(self) -> None:
        self.state = self._run(lifecycle.look, self.state.game.id)

    def finale(self) -> list[str]:
        """Return the finished game's last words.

        They take every game to work out, so they are kept until this one changes.
        """
        if self._finale is None or self._finale[0] != self.state.game:
            try:
                found = aftermath(self.club, self.state.game.id).value
            except YatzyError:  # The winners are known without the rest of the store.
                found = Aftermath(None, [], [])
            self._finale = self.state.game, finale_lines(self.state, found)
        return self._finale[1]

    def answer(self, line: str, answers: Answers) -> Reply:
        """Carry the line out. `answers` settle the doubts that it has raised."""
        self._notices.clear()
        self.club = self.club._replace(answers=answers)
        words = split_words([line])
        reply = self._reply_to(words) if words else Reply()
        return reply._replace(notices=(*reply.notices, *map(for_prompt, self._notices)))

    def _run(self, use_case: UseCase[P, T], *arguments: P.args, **options: P.kwargs) -> T:
        outcome = use_case(self.club, *arguments, **options)
        self._notices += outcome.notices
        return outcome.value

    def _reply_to(self, words: list[str]) -> Reply:
        if self.offers_rematch and (wanted := read_answer(words)) is not None:
            return self._rematch() if wanted else Reply(quit=True)
        game = self.state.game.id
        (command, rest) = read_instruction(words, self.state)
        if not rest and (explanation := usage(command, self.state)):
            raise YatzyError("invalid_entry", explanation)
        match command:
            case "quit":
                return Reply(quit=True)
            case "help":
                explanation = usage(meanings("prompt")[rest[0].lower()], self.state) if rest else ""
                return Reply((explanation,) if explanation else help_lines(self.state))
            case "log":
                self.reload()
                _title, *lines = log_lines(self.state)
                return Reply(tuple(lines), in_brief=tuple(reversed(lines)))
            case "hint" | "forecast":
                return self.advise(self.club, Instruction(command, rest))
            case "rematch":
                return self._rematch()
            case "board":
                self.reload()
                return Reply(show_board=True)
            case "join" | "leave":
                self.state = self._run(
                    seats.join if command == "join" else seats.leave, game, " ".join(rest), undo=False
                )
                return Reply((describe(self.state, self.state.game.entries[-1]),), show_board=self.state.finished)
            case "undo":
                return self._changed(self._run(scoring.undo, game))
            case "correct":
                return self._changed(self._run(scoring.correct, game, rest))
            case "move":
                return self._changed(self._run(scoring.move, game, rest))
            case "clear":
                return self._changed(self._run(scoring.clear, game, rest))
        return self._score(words)

    def _rematch(self) -> Reply:
        self.state = self._run(lifecycle.rematch, self.state.game.id)
        return Reply((title(self.state),))

    def advise(self, club: Club, asked: Instruction) -> Reply:
        """Return the adviser's reply. This changes nothing here, so the screen can call it from another thread."""
        if asked.command == "forecast":
            forecast = advice.forecast(club, self.state.game.id)
            return Reply(tuple(forecast_lines(forecast.value)), notices=tuple(map(for_prompt, forecast.notices)))
        aim = "win" if self.interactive and has_chances(self.state.rules) else "total"
        hint = advice.hint(club, self.state.game.id, read_hint(asked.words, aim))
        return Reply(
            tuple(hint_text(hint.value, terminal.columns())),
            notices=tuple(map(for_prompt, hint.notices)),
            in_brief=tuple(hint_in_brief(hint.value)),
        )

    def _score(self, words: list[str]) -> Reply:
        shown = self.state if self.interactive else None
        try:
            return self._changed(self._run(scoring.score, self.state.game.id, words, shown=shown))
        except YatzyError as error:
            if error.code == "game_changed":
                self.reload()
            raise

    def _changed(self, change: scoring.BoxChange) -> Reply:
        self.state = change.after
        return Reply(tuple(change_lines(*change)), totals_line(*change), show_board=self.state.finished)
