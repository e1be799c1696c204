"""The typer application, built one command at a time."""

import re
from importlib import import_module
from typing import Annotated, Any

import typer
from typer._click import Command, Context, HelpFormatter
from typer._click.exceptions import NoSuchOption
from typer.core import TyperCommand, TyperGroup

from yatzy_cli import __version__
from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _
from yatzy_cli.cli import session
from yatzy_cli.cli.registry import COMMANDS, GROUPS, MODULES
from yatzy_cli.core.names import suggestion

_SETTINGS = {"help_option_names": ["-h", "--help"]}
_MARK = re.compile(r"-[0-9]")


class _OwnHelp(Command):
    """typer's own help and usage lines cannot be translated."""

    def format_help(self, ctx: Context, formatter: HelpFormatter) -> None:
        from yatzy_cli.cli.help import help_text

        formatter.write(help_text(self, ctx))


class _Leaf(_OwnHelp, TyperCommand):
    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        if ctx.ignore_unknown_options and not ctx.resilient_parsing:
            # That setting lets -4 through, and would let a mistyped option through with it.
            known = [name for parameter in self.get_params(ctx) for name in parameter.opts]
            for word in args[: args.index("--") if "--" in args else None]:
                if len(word) > 1 and word[0] == "-" and not _MARK.match(word) and word.split("=")[0] not in known:
                    raise NoSuchOption(word, ctx=ctx)
        return super().parse_args(ctx, args)


class _Group(_OwnHelp, TyperGroup):
    prefix = ""  # "player " for the commands under `yatzy player`

    def list_commands(self, ctx: Context) -> list[str]:
        if not self.prefix:
            return list(MODULES)
        import_module(f"yatzy_cli.cli.commands.{MODULES[self.prefix.strip()]}")
        return [name.removeprefix(self.prefix) for name in COMMANDS if name.startswith(self.prefix)]

    def get_command(self, ctx: Context, cmd_name: str) -> Command | None:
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

    def resolve_command(self, ctx: Context, args: list[str]) -> tuple[str | None, Command | None, list[str]]:
        found = self.get_command(ctx, args[0])
        if found is None and not ctx.resilient_parsing:
            raise UsageError(
                _("There is no command called “{name}”.", name=self.prefix + args[0][:40]),
                suggestion(args[0], self.list_commands(ctx)),
                _("See: {command}", command=f"yatzy {self.prefix}--help"),
            )
        return args[0] if found else None, found, args[1:]

    def invoke(self, ctx: Context) -> Any:
        if self.prefix and not ctx._protected_args:
            raise UsageError(ctx.get_help())
        return super().invoke(ctx)


def _root(context: typer.Context, version: Annotated[bool, typer.Option("--version")] = False) -> None:
    if version:
        session.answer({"version": __version__}, f"yatzy {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from yatzy_cli.cli.commands.overview import overview

        overview()


def build(*, completion: bool = True) -> Command:
    app = typer.Typer(cls=_Group, add_completion=completion, rich_markup_mode=None, context_settings=_SETTINGS)
    app.callback(invoke_without_command=True)(_root)
    return typer.main.get_command(app)
