"""What a line typed in `play` means. The screen and the plain prompt share it."""

from collections.abc import Callable
from typing import NamedTuple

from yatzy_cli.club import games, scoring, seats
from yatzy_cli.core.board import Board
from yatzy_cli.core.game import Entry
from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation import split_words
from yatzy_cli.core.turns import Scorer
from yatzy_cli.errors import YatzyError
from yatzy_cli.i18n import _
from yatzy_cli.render.turn import change_lines, describe, totals_line
from yatzy_cli.store.ledger import Store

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
    def __init__(self, store: Store, board: Board, *, interactive: bool) -> None:
        self.store = store
        self.board = board
        self.interactive = interactive

    @property
    def offers_rematch(self) -> bool:
        board = self.board
        return self.interactive and board.finished and not board.game.table and not all(p.left for p in board.players)

    def prompt(self) -> str:
        if self.board.next_player:
            return f"{self.board.next_player.name}> "
        if self.offers_rematch:
            return _("Rematch, with {name} starting? (y/n)", name=games.rematch_order(self.board)[0]) + " "
        return "> "

    def reload(self) -> None:
        self.board = games.look(self.store, self.board.game.id)

    def answer(self, line: str) -> Reply:
        words, game = split_words([line]), self.board.game.id
        if not words:
            return Reply()
        first, rest = words[0].lower(), words[1:]
        if self.offers_rematch and not rest and first in _YES + _NO:
            if first in _NO:
                return Reply(quit=True)
            self.board = games.rematch(self.store, self.board)
            return Reply((_("Game {game}", game=self.board.game.id),))
        is_player = rest and any(name_key(player.name) == name_key(first) for player in self.board.players)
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
                from yatzy_cli.cli.advice import hint_lines

                return Reply(tuple(hint_lines(self.store, game, rest)))
            case "join" | "leave":
                change_seat = seats.join if command == "join" else seats.leave
                self.board = change_seat(self.store, game, " ".join(rest), undo=False)
                return Reply((describe(self.board, self.board.game.entries[-1]),), show_board=self.board.finished)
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
        shown, due = (board.next_player and board.next_player.seat for board in (self.board, scorer.board))
        if self.interactive and shown != due:  # The line was meant for the player that the prompt named.
            self.board = scorer.board
            message = _("The game was changed from another terminal. Check whose turn it is, and enter the line again.")
            raise YatzyError("game_changed", message)
        return scorer.score(words, None)

    def _change(self, write: Callable[[Scorer], Entry]) -> Reply:
        return self._reply(scoring.change_boxes(self.store, self.board.game.id, write, at_prompt=True))

    def _reply(self, change: scoring.Change) -> Reply:
        self.board = change.after
        return Reply(tuple(change_lines(*change)), totals_line(*change), show_board=self.board.finished)


def help_lines() -> tuple[str, ...]:
    return (
        _("A turn: h 66655 · 66655 h · h.2 28 · 4.3 -4 · 6 ok · y 0 · Anna c 23"),
        _("A slip: undo · correct Anna h.2 27 · move Anna h.2 to h.3 · clear Anna h.2"),
        _("Also: hint 66655 · hint 66655 1 (throws left) · join Bo · leave Bo · quit"),
    )
