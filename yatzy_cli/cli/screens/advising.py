"""Asking the adviser from another thread, so that the game goes on while its tables are built."""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Watched
from yatzy_cli.cli.screens.dialogue import Dialogue, Reply
from yatzy_cli.cli.screens.pager import Said
from yatzy_cli.cli.screens.phrases import for_prompt
from yatzy_cli.core.notation.prompt import Instruction

_PATIENCE = 0.5  # After so many seconds the prompt is given back.
_BAR = 20


class Advising:
    def __init__(self, dialogue: Dialogue, say: Callable[[list[Said]], None]) -> None:
        self._dialogue = dialogue
        self._say = say
        self._thread = ThreadPoolExecutor(1)
        self._progress = Watched()
        self._latest: Future[Reply] | None = None
        self.shows_progress = False  # It does so until something else is said.

    def ask(self, asked: Instruction) -> Reply | None:
        """Return the reply if it comes at once. Otherwise `follow` gives it."""
        if self._latest:
            self._latest.cancel()
        club = self._dialogue.club._replace(progress=self._progress)
        self._latest = self._thread.submit(contextvars.copy_context().run, self._dialogue.advise, club, asked)
        return self._latest.result() if wait([self._latest], _PATIENCE).done else None

    async def follow(self) -> None:
        answer = self._latest
        game = self._dialogue.state.game
        assert answer
        self.shows_progress = True
        while answer is self._latest and not answer.done():
            if self.shows_progress:
                bar = f"{self._progress.label} {'#' * int(_BAR * self._progress.share):-<{_BAR}}"
                self._say([("notice", bar.strip()), ("", _("The adviser is getting ready. You can go on scoring."))])
                self.shows_progress = True
            await asyncio.sleep(0.1)
        if answer is not self._latest:
            return
        try:
            reply = answer.result()
        except YatzyError as error:
            self._say([("refusal", for_prompt(error.text))])
            return
        if self._dialogue.state.game == game:
            self._say(reply.said)
        else:
            self._say([("notice", _("The adviser is ready now. The game has moved on, so ask again."))])

    def stop(self) -> None:
        self._progress.is_stopped = True
        self._thread.shutdown(wait=False, cancel_futures=True)
