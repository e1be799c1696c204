"""What a line typed in `play` means. The screen and the plain prompt share it."""

from collections.abc import Callable
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.club.games import lifecycle, scoring, seats
from yatzy_cli.core.game.facts import Entry
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.entries import split_words
from yatzy_cli.core.notation.turns import Scorer
from yatzy_cli.render.game.turn import change_lines, describe, totals_line
from yatzy_cli.store.transaction import Store

# Both languages are understood at all times.
COMMANDS = {
    **{word: word for word in ("undo", "correct", "move", "clear", "join", "leave", "hint", "board", "help", "quit")},
    "fortryd": "undo",
    "ret": "correct",
    "flyt": "move",
    "ryd": "clear",
    "råd": "hint",
    "kom": "join",
    "gå": "leave",
    "tavle": "board",
    "hjælp": "help",
    "?": "help",
    "slut": "quit",
    "afslut": "quit",
    "exit": "quit",
    "q": "quit",
}
_ALONE = ("undo", "board", "help", "quit")
_YES, _NO = ("y", "yes", "j", "ja"), ("n", "no", "nej")


class Reply(NamedTuple):
    lines: tuple[str, ...] = ()
    totals: str = ""  # which the screen has on its board
    show_board: bool = False
    quit: bool = False


class Dialogue:
    def __init__(self, store: Store, state: GameState, *, interactive: bool) -> None:
        self.store = store
        self.state = state
        self.interactive = interactive

    @property
    def offers_rematch(self) -> bool:
        state = self.state
        return self.interactive and state.finished and not state.game.table and not all(p.left for p in state.players)

    def prompt(self) -> str:
        if self.state.next_player:
            return f"{self.state.next_player.name}> "
        if self.offers_rematch:
            return _("Rematch, with {name} starting? (y/n)", name=lifecycle.rematch_order(self.state)[0]) + " "
        return "> "

    def reload(self) -> None:
        self.state = lifecycle.look(self.store, self.state.game.id)

    def answer(self, line: str) -> Reply:
        words, game = split_words([line]), self.state.game.id
        if not words:
            return Reply()
        first, rest = words[0].lower(), words[1:]
        if self.offers_rematch and not rest and first in _YES + _NO:
            if first in _NO:
                return Reply(quit=True)
            self.state = lifecycle.rematch(self.store, self.state)
            return Reply((_("Game {game}", game=self.state.game.id),))
        is_player = rest and any(name_key(player.name) == name_key(first) for player in self.state.players)
        command = None if is_player or (rest and COMMANDS.get(first) in _ALONE) else COMMANDS.get(first)
        match command:
            case "quit":
                return Reply(quit=True)
            case "help":
                return Reply(help_lines())
            case "board":
                self.reload()
                return Reply(show_board=True)
            case "hint":
                from yatzy_cli.cli.commands.advice import hint_lines

                return Reply(tuple(hint_lines(self.store, game, rest)))
            case "join" | "leave":
                change_seat = seats.join if command == "join" else seats.leave
                self.state = change_seat(self.store, game, " ".join(rest), undo=False)
                return Reply((describe(self.state, self.state.game.entries[-1]),), show_board=self.state.finished)
            case "undo":
                return self._reply(scoring.undo(self.store, game))
            case "correct":
                return self._change(lambda scorer: scorer.correct(rest, None))
            case "move":
                return self._change(lambda scorer: scorer.move(rest))
            case "clear":
                return self._change(lambda scorer: scorer.clear(rest, None))
        return self._change(lambda scorer: self._score(scorer, words))

    def _score(self, scorer: Scorer, words: list[str]) -> Entry:
        shown, due = (state.next_player and state.next_player.seat for state in (self.state, scorer.state))
        if self.interactive and shown != due:  # The line was meant for the player that the prompt named.
            self.state = scorer.state
            message = _("The game was changed from another terminal. Check whose turn it is, and enter the line again.")
            raise YatzyError("game_changed", message)
        return scorer.score(words, None)

    def _change(self, write: Callable[[Scorer], Entry]) -> Reply:
        return self._reply(scoring.change_boxes(self.store, self.state.game.id, write, at_prompt=True))

    def _reply(self, change: scoring.Change) -> Reply:
        self.state = change.after
        return Reply(tuple(change_lines(*change)), totals_line(*change), show_board=self.state.finished)


def help_lines() -> tuple[str, ...]:
    return (
        _("A turn: h 66655 · 66655 h · h.2 28 · 4.3 -4 · 6 ok · y 0 · Anna c 23"),
        _("A slip: undo · correct Anna h.2 27 · move Anna h.2 to h.3 · clear Anna h.2"),
        _("Also: hint 66655 · hint 66655 1 (throws left) · join Bo · leave Bo · quit"),
    )
