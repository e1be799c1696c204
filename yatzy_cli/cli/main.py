"""The entry point: the options that go anywhere, and the one place where errors become exit statuses."""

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


class _GlobalOptions(NamedTuple):
    rest: list[str]
    language: str
    as_json: bool
    as_typed: bool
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
    terminal.prepare()
    wanted = _global_options(list(arguments))
    session.start(wanted.store, for_scripts=wanted.as_json, as_typed=wanted.as_typed)
    with speaking(wanted.language, for_scripts=wanted.as_json):
        try:
            return _answer(wanted)
        except (KeyboardInterrupt, typer.Abort):
            return 130
        except SystemExit as stop:  # typer ends a broken pipe in this way.
            if stop.code == 1 and session.has_saved:
                return 0
            raise
        except OSError as error:
            return _give_up_on_output(error)


def _answer(wanted: _GlobalOptions) -> int:
    try:
        return _dispatch(wanted)
    except ClickException as error:
        from yatzy_cli.cli.help import usage_error

        return _refuse(usage_error(error))
    except YatzyError as error:
        return _refuse(error)
    except OSError as error:
        if error.filename is None:
            raise
        return _refuse(unreadable(str(error.filename)[:200], error))


def _give_up_on_output(error: OSError) -> int:
    if error.errno not in (errno.EPIPE, errno.EINVAL):  # The second is a closed pipe on Windows.
        with contextlib.suppress(OSError):
            terminal.warn(_("Cannot show the result: {cause}.", cause=cause(error)))
    # Python flushes the output as it exits, and would complain a second time.
    for stream in (sys.stdout, sys.stderr):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return 0 if session.has_saved else 1


def _dispatch(wanted: _GlobalOptions) -> int:
    if wanted.without_value:
        raise UsageError(_("{option} needs a value.", option=wanted.without_value))
    if wanted.given_twice:
        raise app.given_twice(wanted.given_twice)
    if wanted.unknown_language:
        code = wanted.unknown_language[:20]
        raise UsageError(_("There is no language “{code}”. Choose {codes}.", code=code, codes=either(languages())))
    completing = "_YATZY_COMPLETE" in os.environ or any(word.endswith("-completion") for word in wanted.rest[:1])
    if "--install-completion" in wanted.rest[:2] and {shell_name(), *wanted.rest} & {"powershell", "pwsh"}:
        # typer would set the execution policy to Unrestricted, unasked.
        terminal.say(
            _("PowerShell's settings are left as they are. If it is allowed to run your profile, add completion with:"),
            "  yatzy --show-completion | Add-Content $PROFILE",
        )
        return 0
    status = app.build(completion=completing).main(wanted.rest, prog_name="yatzy", standalone_mode=False)
    return status or 0


def _refuse(error: YatzyError) -> int:
    if session.as_json:
        terminal.say_json({"error": {"code": error.code, "message": for_shell(error.text), **error.details}})
    terminal.warn(error.text)
    return error.status


def _global_options(arguments: list[str]) -> _GlobalOptions:
    end = arguments.index("--") if "--" in arguments else len(arguments)
    options = arguments[:end]
    wanted = _GlobalOptions([], _environment_language(), "--json" in options, "--as-typed" in options)
    words = (word for word in options if word not in ("--json", "--as-typed"))
    given: dict[str, str] = {}
    for word in words:
        option, equals, value = word.partition("=")
        if option not in ("--store", "--lang"):
            wanted.rest.append(word)
            continue
        value = value if equals else next(words, "")
        if not value or (value.startswith("--") and not equals):
            return wanted._replace(without_value=option)
        if given.setdefault(option, value) != value:
            return wanted._replace(given_twice=option)
        if option == "--store":
            wanted = wanted._replace(store=value)
        elif _language_code(value) in languages():
            wanted = wanted._replace(language=_language_code(value))
        else:
            return wanted._replace(language="en", unknown_language=value)
    wanted.rest.extend(arguments[end:])
    return wanted


def _language_code(name: str) -> str:
    """Return the language's code, as da is of da_DK.UTF-8."""
    return name.strip().lower().replace("-", "_").replace(".", "_").split("_")[0]


def _environment_language() -> str:
    for variable in ("YATZY_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        if os.environ.get(variable):
            return _language_code(os.environ[variable])
    return _language_code(windows.language() or "en")
