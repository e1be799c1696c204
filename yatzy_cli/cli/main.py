"""This module is the entry point. It reads the options that go anywhere, and turns every error into an exit status."""

import contextlib
import errno
import gc
import os
import sys
from collections.abc import Sequence
from typing import NamedTuple

import typer

from yatzy_cli.base import windows
from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.files import cause, unreadable
from yatzy_cli.base.i18n import _, either, languages, speaking
from yatzy_cli.cli import app, session, terminal
from yatzy_cli.cli.terminal import for_shell
from yatzy_cli.cli.typer_internals import ClickException, shell_name

_INTERRUPTED = 130  # This is the usual exit status after Ctrl-C.


class _GlobalOptions(NamedTuple):
    rest: list[str]  # These are the other words, which typer parses.
    language: str
    as_json: bool
    as_typed: bool  # It says to ask nothing, and to save what looks like a slip too.
    store: str | None = None
    # A mistake is kept as it is, since its message has to wait for the language.
    without_value: str = ""
    unknown_language: str = ""
    given_twice: str = ""


def run() -> None:
    if sys.getfilesystemencoding() == "ascii" and not all(word.isascii() for word in sys.argv):
        # Under an ASCII locale, Python cannot read æ, ø and å in arguments, though the terminal sent them.
        environment = {"PYTHONIOENCODING": "ascii", **os.environ}
        os.execve(sys.executable, [sys.executable, "-X", "utf8", "-m", "yatzy_cli", *sys.argv[1:]], environment)
    # The adviser's matrices are small, and on a busy computer numpy's threads only wait for each other.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.freeze()  # What is imported lives to the end, and need not be searched for garbage.
    gc.set_threshold(50_000)  # At Python's 700, looking for garbage adds seconds to reading years of games.
    sys.exit(main(sys.argv[1:]))


def main(arguments: Sequence[str]) -> int:
    """Run one command line, and return the exit status."""
    terminal.prepare()
    options = _read_global_options(list(arguments))
    session.start(options.store, for_scripts=options.as_json, as_typed=options.as_typed)
    with speaking(options.language, for_scripts=options.as_json):
        try:
            return _run_command(options)
        except (KeyboardInterrupt, typer.Abort):
            return _INTERRUPTED
        except SystemExit as stop:  # typer ends a broken pipe in this way.
            if stop.code == 1 and session.has_saved:
                return 0
            raise
        except OSError as error:
            return _give_up_on_output(error)


def _run_command(options: _GlobalOptions) -> int:
    """Run the command, show any refusal, and return the exit status. A failure to print is left to the caller."""
    try:
        return _dispatch(options)
    except ClickException as error:
        from yatzy_cli.cli.help import usage_error

        return _show_refusal(usage_error(error))
    except YatzyError as error:
        return _show_refusal(error)
    except OSError as error:
        if error.filename is None:
            raise
        return _show_refusal(unreadable(str(error.filename)[:200], error))


def _give_up_on_output(error: OSError) -> int:
    """Silence the output, which cannot be written. Return the exit status, which is 0 if the work was saved."""
    if error.errno not in (errno.EPIPE, errno.EINVAL):  # The second is a closed pipe on Windows.
        with contextlib.suppress(OSError):
            terminal.warn(_("Cannot show the result: {cause}.", cause=cause(error)))
    # Python flushes the output as it exits, and would complain a second time.
    for stream in (sys.stdout, sys.stderr):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return 0 if session.has_saved else 1


def _dispatch(options: _GlobalOptions) -> int:
    """Hand the command line to typer, and return the exit status."""
    _refuse_mistakes(options)
    words = options.rest
    if _would_install_in_powershell(words):
        # typer would set the execution policy to Unrestricted, unasked.
        terminal.say(
            _("PowerShell's settings are left as they are. If it is allowed to run your profile, add completion with:"),
            "  yatzy --show-completion | Add-Content $PROFILE",
        )
        return 0
    is_completion_option = bool(words) and words[0].endswith("-completion")
    needs_completion = "_YATZY_COMPLETE" in os.environ or is_completion_option
    program = app.build(completion=needs_completion)
    status = program.main(words, prog_name="yatzy", standalone_mode=False)
    return status or 0


def _refuse_mistakes(options: _GlobalOptions) -> None:
    if options.without_value:
        raise UsageError(_("{option} needs a value.", option=options.without_value))
    if options.given_twice:
        raise app.given_twice_error(options.given_twice)
    if options.unknown_language:
        code = options.unknown_language[:20]
        raise UsageError(_("There is no language “{code}”. Choose {codes}.", code=code, codes=either(languages())))


def _would_install_in_powershell(words: list[str]) -> bool:
    """Return whether the words ask to install completion, in a PowerShell that is either running or named."""
    if "--install-completion" not in words[:2]:
        return False
    return any(name in ("powershell", "pwsh") for name in [shell_name(), *words])


def _show_refusal(error: YatzyError) -> int:
    """Show the error, and return its exit status."""
    if session.as_json:
        terminal.say_json({"error": {"code": error.code, "message": for_shell(error.text), **error.details}})
    terminal.warn(error.text)
    return error.status


def _read_global_options(arguments: list[str]) -> _GlobalOptions:
    """Take --store, --lang, --json and --as-typed out of the words before any "--". It stops at the first mistake."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    before_dashes = arguments[:end]
    options = _GlobalOptions(
        rest=[],
        language=_environment_language(),
        as_json="--json" in before_dashes,
        as_typed="--as-typed" in before_dashes,
    )
    words = (word for word in before_dashes if word not in ("--json", "--as-typed"))
    first_values: dict[str, str] = {}
    for word in words:
        option, equals_sign, value = word.partition("=")
        if option not in ("--store", "--lang"):
            options.rest.append(word)
            continue
        if not equals_sign:
            value = next(words, "")
        is_another_option = not equals_sign and value.startswith("--")
        if not value or is_another_option:
            return options._replace(without_value=option)
        first_value = first_values.setdefault(option, value)
        if value != first_value:
            return options._replace(given_twice=option)
        if option == "--store":
            options = options._replace(store=value)
        elif _language_code(value) in languages():
            options = options._replace(language=_language_code(value))
        else:
            return options._replace(language="en", unknown_language=value)
    options.rest.extend(arguments[end:])
    return options


def _language_code(name: str) -> str:
    """Return the language's code in the name of a locale, such as "da" for "da_DK.UTF-8"."""
    return name.strip().lower().replace("-", "_").replace(".", "_").split("_")[0]


def _environment_language() -> str:
    for variable in ("YATZY_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        if os.environ.get(variable):
            return _language_code(os.environ[variable])
    return _language_code(windows.language() or "en")
