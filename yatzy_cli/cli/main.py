"""The entry point: the options that go anywhere, and the one place where errors become exit statuses."""

import contextlib
import gc
import locale
import os
import sys
from collections.abc import Sequence

import typer
from typer._click.exceptions import ClickException

from yatzy_cli.base import i18n
from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.files import cause
from yatzy_cli.base.i18n import _, either
from yatzy_cli.cli import app, session, terminal


def run() -> None:
    gc.freeze()  # What is imported lives to the end, and looking through it for garbage only takes time.
    gc.set_threshold(50_000)
    sys.exit(main(sys.argv[1:]))


def main(arguments: Sequence[str]) -> int:
    terminal.prepare()
    try:
        try:
            return _dispatch(list(arguments))
        except ClickException as error:
            from yatzy_cli.cli.help import usage_error

            return _refuse(usage_error(error))
        except YatzyError as error:
            return _refuse(error)
        except OSError as error:
            if error.filename is None:
                raise
            message = _(
                "Cannot read {file}: {cause}. Check the file's name.",
                file=str(error.filename)[:200],
                cause=cause(error),
            )
            return _refuse(YatzyError("unreadable_file", message))
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            with contextlib.suppress(OSError):
                terminal.warn(_("Cannot show the result: {cause}.", cause=cause(error)))
        # Python flushes the output as it exits, and would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _dispatch(arguments: list[str]) -> int:
    i18n.speak(_environment_language())
    rest = _take_global_options(arguments)
    completing = "_YATZY_COMPLETE" in os.environ or any(word.endswith("-completion") for word in rest[:1])
    status = app.build(completion=completing).main(rest, prog_name="yatzy", standalone_mode=False)
    return status or 0


def _refuse(error: YatzyError) -> int:
    if session.as_json:
        terminal.say_json({"error": {"code": error.code, "message": error.message}})
    terminal.warn(error.message)
    return error.status


def _take_global_options(arguments: list[str]) -> list[str]:
    end = arguments.index("--") if "--" in arguments else len(arguments)
    session.as_json, session.store_folder = "--json" in arguments[:end], None
    i18n.sort_for_scripts(session.as_json)
    rest, words = [], (word for word in arguments[:end] if word != "--json")
    for word in words:
        option, equals, value = word.partition("=")
        if option not in ("--store", "--lang"):
            rest.append(word)
            continue
        value = value if equals else next(words, "")
        if not value or (value.startswith("--") and not equals):
            raise UsageError(_("{option} needs a value.", option=option))
        if option == "--store":
            session.store_folder = value
        elif not i18n.speak(_language_code(value)):
            raise UsageError(
                _("There is no language “{code}”. Choose {codes}.", code=value[:20], codes=either(i18n.languages()))
            )
    return rest + arguments[end:]


def _language_code(name: str) -> str:
    """da, from da_DK.UTF-8."""
    return name.strip().lower().replace("-", "_").replace(".", "_").split("_")[0]


def _environment_language() -> str:
    for variable in ("YATZY_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        if os.environ.get(variable):
            return _language_code(os.environ[variable])
    if sys.platform == "win32":
        import ctypes

        return _language_code(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "en"))
    return "en"
