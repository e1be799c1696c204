"""The typer application, built one command at a time."""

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
_MARK = re.compile(r"-[0-9]")


class _OwnHelp(ClickCommand):
    """typer's own help and usage lines cannot be translated."""

    def format_help(self, ctx: Context, formatter: HelpFormatter) -> None:
        from yatzy_cli.cli.help import help_text

        formatter.write(help_text(self, ctx))


def _parsed(parse: Callable[[Context, list[str]], list[str]], ctx: Context, args: list[str]) -> list[str]:
    try:
        return parse(ctx, args)
    except BadOptionUsage as error:  # It does not say which command it is about.
        flags = [
            name
            for parameter in ctx.command.get_params(ctx)
            if getattr(parameter, "is_flag", False)
            for name in parameter.opts
        ]
        if error.option_name in flags:
            raise UsageError(_("{option} takes no value.", option=error.option_name)) from error
        raise UsageError(_("{option} needs a value.", option=error.option_name)) from error


class _Leaf(_OwnHelp, TyperCommand):
    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        if ctx.ignore_unknown_options and not ctx.resilient_parsing:
            # That setting lets -4 through, and would let a mistyped option through with it.
            known = [name for parameter in self.get_params(ctx) for name in parameter.opts]
            for word in args[: args.index("--") if "--" in args else None]:
                if len(word) > 1 and word[0] == "-" and not _MARK.match(word) and word.split("=")[0] not in known:
                    raise NoSuchOption(word, ctx=ctx)
        rest = _parsed(super().parse_args, ctx, list(args))
        if not ctx.resilient_parsing:
            self._refuse_two_values(ctx, args)
        return rest

    def _refuse_two_values(self, ctx: Context, args: list[str]) -> None:
        """Parse again as if each option could be repeated, since the parser otherwise keeps only the last value."""
        single = [
            copy.copy(option)
            for option in self.params
            if isinstance(option, TyperOption) and not (option.multiple or option.is_flag)
        ]
        parser = self.make_parser(ctx)
        for option in single:
            option.multiple = True
            option.add_to_parser(parser, ctx)
        values, _rest, _order = parser.parse_args(args)
        for option in single:
            if len(set(values.get(str(option.name), ()))) > 1:
                raise given_twice(max(option.opts, key=len))


def given_twice(option: str) -> UsageError:
    return UsageError(_("{option} takes one value, and was given two. Give it once.", option=option))


class _Group(_OwnHelp, TyperGroup):
    prefix = ""  # It is "player " for the commands under `yatzy player`.

    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        return _parsed(super().parse_args, ctx, args)

    def list_commands(self, ctx: Context) -> list[str]:
        if not self.prefix:
            return list(MODULES)
        import_module(f"yatzy_cli.cli.commands.{MODULES[self.prefix.strip()]}")
        return [name.removeprefix(self.prefix) for name in COMMANDS if name.startswith(self.prefix)]

    def get_command(self, ctx: Context, cmd_name: str) -> ClickCommand | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        name = self.prefix + cmd_name
        if name in GROUPS:
            group = _Group(name=name, help=_(GROUPS[name]), rich_markup_mode=None, invoke_without_command=True)
            group.prefix = f"{name} "
            return group
        import_module(f"yatzy_cli.cli.commands.{MODULES[name.split()[0]]}")
        found = COMMANDS[name]
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        settings = {"ignore_unknown_options": found.takes_marks}
        app.command(cmd_name, cls=_Leaf, help=_(found.summary), context_settings=settings)(found.function)
        return typer.main.get_command(app)

    def resolve_command(self, ctx: Context, args: list[str]) -> tuple[str | None, ClickCommand | None, list[str]]:
        found = self.get_command(ctx, args[0])
        if found is None and not ctx.resilient_parsing:
            raise UsageError(
                _("There is no command called “{name}”.", name=self.prefix + args[0][:40]),
                suggestion(self._in_english(args[0]), self.list_commands(ctx)),
                _("See: {command}", command=f"yatzy {self.prefix}--help"),
            )
        return args[0] if found else None, found, args[1:]

    def _in_english(self, word: str) -> str:
        return meanings("commands").get(word.lower()) or meanings("prompt").get(word.lower(), word)

    def invoke(self, ctx: Context) -> Any:
        status = super().invoke(ctx)
        if self.prefix and ctx.invoked_subcommand is None:
            raise UsageError(ctx.get_help())
        return status


def _root(context: typer.Context, version: Annotated[bool, typer.Option("--version")] = False) -> None:
    if version:
        session.answer({"version": __version__}, f"yatzy {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from yatzy_cli.cli.commands.overview import overview

        overview()


def build(*, completion: bool = True) -> ClickCommand:
    app = typer.Typer(cls=_Group, add_completion=completion, rich_markup_mode=None, context_settings=_SETTINGS)
    app.callback(invoke_without_command=True)(_root)
    return typer.main.get_command(app)
