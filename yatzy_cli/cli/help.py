"""Help pages and usage errors, in the language of the run."""

import re
from collections.abc import Iterable

from typer.core import TyperArgument, TyperGroup

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _, either, languages, translatable
from yatzy_cli.cli import terminal
from yatzy_cli.cli.registry import COMMANDS, GROUP_JOBS, JOBS
from yatzy_cli.cli.typer_internals import (
    ClickCommand,
    ClickException,
    Context,
    MissingParameter,
    NoSuchOption,
    Parameter,
)
from yatzy_cli.core.names import suggestion
from yatzy_cli.render.text import pad, width, wrap

_PLACEHOLDERS = (
    translatable("COMMAND"), translatable("OPTIONS"), translatable("PLAYER"), translatable("BOX"),
    translatable("VALUE"), translatable("DICE"), translatable("SCORE"), translatable("NAME"),
    translatable("FILE"), translatable("DIR"), translatable("CODE"), translatable("DATE"),
    translatable("KEY"), translatable("LABEL"), translatable("FIELD"), translatable("OLD"),
    translatable("NEW"), translatable("DUPLICATE"), translatable("KEPT"), translatable("POINTS"),
    translatable("TEXT"), translatable("WINNER"), translatable("TABLE"), translatable("ROLE"),
    translatable("FOLDER"), translatable("LEAGUE"),
)  # fmt: skip


def _translated(syntax: str) -> str:
    return re.sub("[A-Z]+", lambda word: _(word[0]) if word[0] in _PLACEHOLDERS else word[0], syntax)


def help_text(command: ClickCommand, context: Context) -> str:
    name = _name(context)
    if isinstance(command, TyperGroup):
        sections = _group_sections(command, context)
    else:
        found = COMMANDS[name]
        parameters = [(_label(parameter), _(vars(parameter)["help"])) for parameter in command.params]
        sections = [
            _prose(_(found.summary)),
            _prose(_(found.details)) if found.details else "",
            _definitions(_("Arguments and options"), parameters),
            "\n".join([_("Examples") + ":", *(f"  yatzy {name} {example}".rstrip() for example in found.examples)]),
        ]
    everywhere = [
        (_translated("--store DIR"), _("The folder that the games are kept in.")),
        (_translated("--lang CODE"), _("The language: {codes}.", codes=either(languages()))),
        ("--json", _("Print one JSON object, for scripts.")),
        ("--as-typed", _("Ask nothing, and save what looks like a slip too.")),
        ("-h, --help", _("Show the help.")),
    ]
    if not name:
        everywhere += [
            ("--version", _("Show the version.")),
            ("--install-completion", _("Set up Tab completion in your shell.")),
            ("--show-completion", _("Print the completion script.")),
        ]
    parts = [_prose(_usage(context)), *sections, _definitions(_("With every command"), everywhere)]
    return "\n\n".join(filter(None, parts))


def _group_sections(group: TyperGroup, context: Context) -> list[str]:
    def summaries(names: Iterable[str]) -> list[tuple[str, str]]:
        return [(name, found.help or "") for name in names if (found := group.get_command(context, name))]

    if context.parent:
        jobs = GROUP_JOBS.get(_name(context)) or {translatable("Commands"): tuple(group.list_commands(context))}
        first = f"{_name(context)} {next(iter(jobs.values()))[0]}"
        sections = [_prose(group.help or "")]
        sections += [_definitions(_(job), summaries(names), least=8) for job, names in jobs.items()]
        examples = [f"{first} {COMMANDS[first].examples[0]}".strip(), f"{first} --help"]
    else:
        sections = [_prose(_("A scoresheet and tournament manager for Yatzy with real dice."))]
        sections += [_definitions(_(job), summaries(names), least=10) for job, names in JOBS.items()]
        examples = ["play Anna Søren Åse", "serve --lan --open", "play --help"]
    return [*sections, "\n".join([_("Examples") + ":", *(f"  yatzy {example}" for example in examples)])]


def _name(context: Context) -> str:
    return f"{_name(context.parent)} {context.info_name}".strip() if context.parent else ""


def _usage(context: Context) -> str:
    arguments = [_label(parameter) for parameter in context.command.params if isinstance(parameter, TyperArgument)]
    if isinstance(context.command, TyperGroup):
        arguments = [_("COMMAND")]
    return _(
        "Usage: {line}", line=" ".join(filter(None, ["yatzy", _name(context), *arguments, _translated("[OPTIONS]")]))
    )


def _label(parameter: Parameter) -> str:
    if isinstance(parameter, TyperArgument):
        return _translated(parameter.metavar or "")
    return f"{', '.join(sorted(parameter.opts, key=len))} {_translated(parameter.metavar or '')}".strip()


def _prose(text: str) -> str:
    return "\n".join(line for paragraph in text.split("\n") for line in wrap(paragraph, min(100, terminal.columns())))


def _definitions(title: str, pairs: list[tuple[str, str]], least: int = 0) -> str:
    if not pairs:
        return ""
    columns = min(100, terminal.columns())
    size = min(columns // 4 + 2, max(least, *(width(term) for term, _text in pairs)))
    lines = [f"{title}:"]
    for term, text in pairs:
        if width(term) > size:
            lines.append(f"  {term}")
            term = ""
        for part in wrap(text, columns - size - 4):
            lines.append(f"  {pad(term, size)}  {part}")
            term = ""
    return "\n".join(lines)


def usage_error(error: ClickException) -> UsageError:
    context: Context | None = getattr(error, "ctx", None)
    parameter: Parameter | None = getattr(error, "param", None)
    label = parameter and (_label(parameter) if isinstance(parameter, TyperArgument) else max(parameter.opts, key=len))
    if isinstance(error, MissingParameter):
        cause = _("{name} is missing.", name=label)
    elif isinstance(error, NoSuchOption):
        known = [name for other in context.command.params for name in other.opts if name[0] == "-"] if context else []
        near = suggestion(error.option_name, [*known, "--store", "--lang", "--json", "--as-typed"])
        cause = f"{_('There is no option {option}.', option=error.option_name[:40])} {near}".strip()
    elif parameter and (choices := getattr(parameter.type, "choices", None)):
        cause = _("{option} must be {choices}.", option=label, choices=either(choices))
    elif parameter and (low := getattr(parameter.type, "min", None)) is not None:
        cause = _(
            "{option} must be a whole number from {low} to {high}.",
            option=label,
            low=low,
            high=getattr(parameter.type, "max", ""),
        )
    elif parameter:
        cause = (
            _("{option} must be a whole number.", option=label)
            if parameter.type.name.startswith("int")
            else _("{option} cannot take that value.", option=label)
        )
    else:
        cause = _("There are too many arguments. Put quotes around a name with spaces.")
    if context is None:
        return UsageError(cause)
    name = _name(context)
    if isinstance(error, MissingParameter) and name in COMMANDS:
        cause += " " + _("For example: {line}", line=f"yatzy {name} {COMMANDS[name].examples[0]}")
    return UsageError(
        cause, _usage(context), _("See: {command}", command=" ".join(filter(None, ["yatzy", name, "--help"])))
    )
