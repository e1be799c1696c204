"""The errors that a user can cause."""


class YatzyError(Exception):
    """A refusal: `code` is for programs, and `message` gives people the cause and the way out."""

    status = 1

    def __init__(self, code: str, *lines: str) -> None:
        self.code = code
        self.message = "\n".join(line for line in lines if line)
        super().__init__(self.message)


class UsageError(YatzyError):
    """A command line that is wrong whatever the store holds."""

    status = 2

    def __init__(self, *lines: str) -> None:
        super().__init__("usage", *lines)
