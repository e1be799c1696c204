"""This module builds the typer application, and imports each command only when it is asked for."""

import copy
import re
from collections.abc import Callable
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from yatzy_cli import __version__
from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.vocabulary import meanings
from yatzy_cli.cli import session
from yatzy_cli.cli.registry import COMMANDS, GROUPS, MODULES
from yatzy_cli.cli.typer_internals import BadOptionUsage, ClickCommand, Context, HelpFormatter, NoSuchOption
from yatzy_cli.core.names import suggestion

_SETTINGS = {"help_option_names": ["-h", "--help"]}
_NEGATIVE_NUMBER = re.compile(r"-[0-9]")


class _OwnHelp(ClickCommand):
    """This gives a command the help from help.py, since typer's help and usage lines cannot be translated."""

    def format_help(self, ctx: Context, formatter: HelpFormatter) -> None:
        from yatzy_cli.cli.help import help_text

        formatter.write(help_text(self, ctx))


def _parse_or_refuse(parse: Callable[[Context, list[str]], list[str]], ctx: Context, args: list[str]) -> list[str]:
    """Return the words that `parse` leaves over. Refuse a flag with a value, and another option without one."""
    try:
        return parse(ctx, args)
    except BadOptionUsage as error:  # It does not say which command it is about.
        flags = [parameter for parameter in ctx.command.get_params(ctx) if getattr(parameter, "is_flag", False)]
        if any(error.option_name in flag.opts for flag in flags):
            raise UsageError(_("{option} takes no value.", option=error.option_name)) from error
        raise UsageError(_("{option} needs a value.", option=error.option_name)) from error


class _Leaf(_OwnHelp, TyperCommand):
    """A command that has no commands under it."""

    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        is_completing = ctx.resilient_parsing  # Tab completion must not be refused.
        if ctx.ignore_unknown_options and not is_completing:
            self._refuse_unknown_options(ctx, args)
        rest = _parse_or_refuse(super().parse_args, ctx, list(args))
        if not is_completing:
            self._refuse_two_values(ctx, args)
        return rest

    def _refuse_unknown_options(self, ctx: Context, args: list[str]) -> None:
        """Refuse a mistyped option, which the setting that lets -4 through would let through with it."""
        known = [name for parameter in self.get_params(ctx) for name in parameter.opts]
        for word in args:
            if word == "--":
                break
            is_option = word.startswith("-") and word != "-" and not _NEGATIVE_NUMBER.match(word)
            if is_option and word.split("=")[0] not in known:
                raise NoSuchOption(word, ctx=ctx)

    def _refuse_two_values(self, ctx: Context, args: list[str]) -> None:
        """Refuse an option that takes one value, and is given two that differ.

        The parser keeps only the last value, so this parses again as if each option could be repeated.
        """
        single_value_options = [
            copy.copy(option)
            for option in self.params
            if isinstance(option, TyperOption) and not (option.multiple or option.is_flag)
        ]
        parser = self.make_parser(ctx)
        for option in single_value_options:
            option.multiple = True
            option.add_to_parser(parser, ctx)
        values_by_name, _rest, _order = parser.parse_args(args)
        for option in single_value_options:
            values = values_by_name.get(str(option.name), ())
            if len(set(values)) > 1:
                raise given_twice_error(max(option.opts, key=len))


def _import_commands(first_word: str) -> None:
    """Import the module of the commands that begin with that word, which registers them in COMMANDS."""
    import_module(f"yatzy_cli.cli.commands.{MODULES[first_word]}")


def given_twice_error(option: str) -> UsageError:
    return UsageError(_("{option} takes one value, and was given two. Give it once.", option=option))


class _Group(_OwnHelp, TyperGroup):
    """`yatzy` itself, or a command that has commands under it."""

    prefix = ""  # It is "player " for the commands under `yatzy player`.

    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        return _parse_or_refuse(super().parse_args, ctx, args)

    def list_commands(self, ctx: Context) -> list[str]:
        if not self.prefix:
            return list(MODULES)
        _import_commands(self.prefix.strip())
        return [name.removeprefix(self.prefix) for name in COMMANDS if name.startswith(self.prefix)]

    def get_command(self, ctx: Context, cmd_name: str) -> ClickCommand | None:
        """Import and build the command with that name, or return None if this group has none."""
        if cmd_name not in self.list_commands(ctx):
            return None
        full_name = self.prefix + cmd_name
        if full_name in GROUPS:
            summary = _(GROUPS[full_name])
            group = _Group(name=full_name, help=summary, rich_markup_mode=None, invoke_without_command=True)
            group.prefix = f"{full_name} "
            return group
        _import_commands(full_name.split()[0])
        registered = COMMANDS[full_name]
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        settings = {"ignore_unknown_options": registered.takes_marks}
        add_to_app = app.command(cmd_name, cls=_Leaf, help=_(registered.summary), context_settings=settings)
        add_to_app(registered.function)
        return typer.main.get_command(app)

    def resolve_command(self, ctx: Context, args: list[str]) -> tuple[str | None, ClickCommand | None, list[str]]:
        """Return the command's name, the command, and the words after it. An unknown name is refused."""
        name, *rest = args
        command = self.get_command(ctx, name)
        if command is not None:
            return name, command, rest
        if ctx.resilient_parsing:  # Tab completion must not be refused.
            return None, None, rest
        raise UsageError(
            _("There is no command called “{name}”.", name=self.prefix + name[:40]),
            suggestion(self._english_command(name), self.list_commands(ctx)),
            _("See: {command}", command=f"yatzy {self.prefix}--help"),
        )

    def _english_command(self, word: str) -> str:
        """Return the command that the word means in any language, or else the word itself."""
        return meanings("commands").get(word.lower()) or meanings("prompt").get(word.lower(), word)

    def invoke(self, ctx: Context) -> Any:
        """Run the command that was named. A group that is typed alone is refused with its help."""
        status = super().invoke(ctx)
        if self.prefix and ctx.invoked_subcommand is None:
            raise UsageError(ctx.get_help())
        return status


def _run_top_level(context: typer.Context, version: Annotated[bool, typer.Option("--version")] = False) -> None:
    if version:
        session.answer({"version": __version__}, f"yatzy {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from yatzy_cli.cli.commands.overview import overview

        overview()


def build(*, completion: bool = True) -> ClickCommand:
    app = typer.Typer(cls=_Group, add_completion=completion, rich_markup_mode=None, context_settings=_SETTINGS)
    app.callback(invoke_without_command=True)(_run_top_level)
    return typer.main.get_command(app)
