"""This module defines the errors that a user can cause."""

from yatzy_cli.base.messages import Text, paragraph, spelled


class YatzyError(Exception):
    """A refusal. `code` is for programs, and `message` gives people the cause.

    `text` is the message together with the commands that it suggests.
    """

    status = 1  # The program exits with this.

    def __init__(self, code: str, *lines: Text) -> None:
        self.code = code
        self.text = paragraph(*lines)
        self.message = spelled(self.text)
        super().__init__(self.message)

    @property
    def details(self) -> dict[str, object]:
        """Return what its JSON has besides the code and the message."""
        return {}


class UsageError(YatzyError):
    """A request that is wrong whatever the store holds."""

    status = 2

    def __init__(self, *lines: Text) -> None:
        super().__init__("usage", *lines)
