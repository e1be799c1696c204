"""This module asks the adviser from another thread, so that the game goes on while it gets ready."""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import WatchedProgress
from yatzy_cli.cli.screens.dialogue import Dialogue, Reply
from yatzy_cli.cli.screens.pager import StyledText
from yatzy_cli.cli.screens.phrases import for_prompt
from yatzy_cli.core.notation.prompt import Instruction

_WAIT_SECONDS = 0.5  # After so long without a reply, the prompt is given back.
_REDRAW_SECONDS = 0.1
_BAR_WIDTH = 20


class Advising:
    """The adviser's thread, and the latest question that it was asked."""

    def __init__(self, dialogue: Dialogue, say: Callable[[list[StyledText]], None]) -> None:
        self._dialogue = dialogue
        self._say = say
        self._thread = ThreadPoolExecutor(1)
        self._progress = WatchedProgress()
        self._latest: Future[Reply] | None = None
        self.shows_progress = False  # The screen turns this off whenever it says anything.

    def ask(self, instruction: Instruction) -> Reply | None:
        """Return the reply if it comes at once, or else None, after which the caller starts `follow` to show it.

        An earlier question that the adviser has not begun on is dropped.
        """
        if self._latest:
            self._latest.cancel()
        club = self._dialogue.club._replace(progress=self._progress)
        in_this_language = contextvars.copy_context().run
        self._latest = self._thread.submit(in_this_language, self._dialogue.advise, club, instruction)
        is_done = wait([self._latest], _WAIT_SECONDS).done
        return self._latest.result() if is_done else None

    async def follow(self) -> None:
        """Show the progress until the latest question has its reply, and then show that. A newer question ends this."""
        pending = self._latest
        game_when_asked = self._dialogue.state.game
        assert pending
        self.shows_progress = True
        while pending is self._latest and not pending.done():
            if self.shows_progress:
                self._show_progress()
            await asyncio.sleep(_REDRAW_SECONDS)
        if pending is not self._latest:
            return
        try:
            reply = pending.result()
        except YatzyError as error:
            self._say([("refusal", for_prompt(error.text))])
            return
        if self._dialogue.state.game == game_when_asked:
            self._say(reply.screen_texts)
        else:
            self._say([("notice", _("The adviser is ready now. The game has moved on, so ask again."))])

    def _show_progress(self) -> None:
        filled = "#" * int(_BAR_WIDTH * self._progress.share)
        bar = f"{self._progress.label} {filled.ljust(_BAR_WIDTH, '-')}"
        self._say([("notice", bar.strip()), ("", _("The adviser is getting ready. You can go on scoring."))])
        self.shows_progress = True  # Saying it turned this off.

    def stop(self) -> None:
        self._progress.is_stopped = True
        self._thread.shutdown(wait=False, cancel_futures=True)
