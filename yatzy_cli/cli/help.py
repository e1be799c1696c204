"""This module words the help pages and the usage errors, in the language of the run."""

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
_WIDEST_PAGE = 100

_Definition = tuple[str, str]  # This is a term, such as an option, and the text that explains it.


def _translate_placeholders(syntax: str) -> str:
    """Return a piece of syntax, such as "--store DIR", with the placeholders in it translated."""

    def translate(capitals: re.Match[str]) -> str:
        word = capitals[0]
        return _(word) if word in _PLACEHOLDERS else word

    return re.sub("[A-Z]+", translate, syntax)


def help_text(command: ClickCommand, context: Context) -> str:
    name = _command_name(context)
    if not isinstance(command, TyperGroup):
        sections = _command_sections(command, name)
    elif context.parent:
        sections = _group_sections(command, context)
    else:
        sections = _program_sections(command, context)
    usage = _wrap_prose(_usage_line(context))
    global_options = _definitions(_("With every command"), _global_options(is_program=not name))
    return "\n\n".join(section for section in [usage, *sections, global_options] if section)


def _global_options(*, is_program: bool) -> list[_Definition]:
    """Return the options that go with every command. The help for `yatzy` itself has three more."""
    options = [
        (_translate_placeholders("--store DIR"), _("The folder that the games are kept in.")),
        (_translate_placeholders("--lang CODE"), _("The language: {codes}.", codes=either(languages()))),
        ("--json", _("Print one JSON object, for scripts.")),
        ("--as-typed", _("Ask nothing, and save what looks like a slip too.")),
        ("-h, --help", _("Show the help.")),
    ]
    if is_program:
        options += [
            ("--version", _("Show the version.")),
            ("--install-completion", _("Set up Tab completion in your shell.")),
            ("--show-completion", _("Print the completion script.")),
        ]
    return options


def _command_sections(command: ClickCommand, name: str) -> list[str]:
    """Return the help's sections for a command that has none under it. A section with nothing to say is ""."""
    registered = COMMANDS[name]
    parameters = []
    for parameter in command.params:
        explanation = vars(parameter)["help"]  # typer's arguments and options have it, but their base class does not.
        parameters.append((_parameter_syntax(parameter), _(explanation)))
    return [
        _wrap_prose(_(registered.summary)),
        _wrap_prose(_(registered.details)) if registered.details else "",
        _definitions(_("Arguments and options"), parameters),
        _examples_section(f"{name} {example}" for example in registered.examples),
    ]


def _group_sections(group: TyperGroup, context: Context) -> list[str]:
    """Return the help's sections for a command that has commands of its own, such as `yatzy player`."""
    group_name = _command_name(context)
    jobs = GROUP_JOBS.get(group_name) or {translatable("Commands"): tuple(group.list_commands(context))}
    sections = [_wrap_prose(group.help or "")]
    for job, names in jobs.items():
        sections.append(_definitions(_(job), _summaries(group, context, names), least_term_width=8))
    command_names = [name for names in jobs.values() for name in names]
    first_command = f"{group_name} {command_names[0]}"
    first_example = COMMANDS[first_command].examples[0]
    sections.append(_examples_section([f"{first_command} {first_example}", f"{first_command} --help"]))
    return sections


def _program_sections(program: TyperGroup, context: Context) -> list[str]:
    """Return the help's sections for `yatzy` itself."""
    sections = [_wrap_prose(_("A scoresheet and tournament manager for Yatzy with real dice."))]
    for job, names in JOBS.items():
        sections.append(_definitions(_(job), _summaries(program, context, names), least_term_width=10))
    sections.append(_examples_section(["play Anna Søren Åse", "serve --lan --open", "play --help"]))
    return sections


def _summaries(group: TyperGroup, context: Context, names: Iterable[str]) -> list[_Definition]:
    """Return each of those commands in the group, with its summary."""
    summaries = []
    for name in names:
        if command := group.get_command(context, name):
            summaries.append((name, command.help or ""))
    return summaries


def _examples_section(examples: Iterable[str]) -> str:
    lines = [f"  yatzy {example}".rstrip() for example in examples]
    return "\n".join([_("Examples") + ":", *lines])


def _command_name(context: Context) -> str:
    """Return the command's name as it is typed, such as "player merge". It is "" for `yatzy` itself."""
    if not context.parent:
        return ""
    return f"{_command_name(context.parent)} {context.info_name}".strip()


def _usage_line(context: Context) -> str:
    command = context.command
    if isinstance(command, TyperGroup):
        arguments = [_("COMMAND")]
    else:
        arguments = [_parameter_syntax(parameter) for parameter in command.params if _is_argument(parameter)]
    words = ["yatzy", _command_name(context), *arguments, _translate_placeholders("[OPTIONS]")]
    return _("Usage: {line}", line=" ".join(word for word in words if word))


def _is_argument(parameter: Parameter) -> bool:
    return isinstance(parameter, TyperArgument)


def _parameter_syntax(parameter: Parameter) -> str:
    """Return an argument as in "PLAYER", or an option as in "-o, --output FILE"."""
    placeholder = _translate_placeholders(parameter.metavar or "")
    if _is_argument(parameter):
        return placeholder
    flags = ", ".join(sorted(parameter.opts, key=len))
    return f"{flags} {placeholder}".strip()


def _page_width() -> int:
    return min(_WIDEST_PAGE, terminal.columns())


def _wrap_prose(text: str) -> str:
    lines = []
    for paragraph in text.split("\n"):
        lines += wrap(paragraph, _page_width())
    return "\n".join(lines)


def _definitions(title: str, definitions: list[_Definition], least_term_width: int = 0) -> str:
    """Return a section with the terms at the left and their texts at the right, or "" if there are none."""
    if not definitions:
        return ""
    columns = _page_width()
    widest_term = max(width(term) for term, _text in definitions)
    term_width = min(columns // 4 + 2, max(least_term_width, widest_term))
    text_width = columns - term_width - 4  # Two blanks go before the term, and two after it.
    lines = [f"{title}:"]
    for term, text in definitions:
        if width(term) > term_width:  # It gets a line of its own.
            lines.append(f"  {term}")
            term = ""
        for part in wrap(text, text_width):
            lines.append(f"  {pad(term, term_width)}  {part}")
            term = ""  # Only the text's first line has it.
    return "\n".join(lines)


def usage_error(error: ClickException) -> UsageError:
    """Return click's error in our own words, with the command's usage and the way to its help."""
    context: Context | None = getattr(error, "ctx", None)
    cause = _describe_mistake(error, context)
    if context is None:
        return UsageError(cause)
    name = _command_name(context)
    if isinstance(error, MissingParameter) and name in COMMANDS:
        cause += " " + _("For example: {line}", line=f"yatzy {name} {COMMANDS[name].examples[0]}")
    help_command = f"yatzy {name} --help" if name else "yatzy --help"
    return UsageError(cause, _usage_line(context), _("See: {command}", command=help_command))


def _describe_mistake(error: ClickException, context: Context | None) -> str:
    parameter: Parameter | None = getattr(error, "param", None)
    if isinstance(error, MissingParameter):
        name = _parameter_name(parameter) if parameter else None
        return _("{name} is missing.", name=name)
    if isinstance(error, NoSuchOption):
        return _describe_unknown_option(error.option_name, context)
    if parameter:
        return _describe_bad_value(parameter)
    return _("There are too many arguments. Put quotes around a name with spaces.")


def _parameter_name(parameter: Parameter) -> str:
    """Return an argument's placeholder, or an option's longest flag."""
    if _is_argument(parameter):
        return _parameter_syntax(parameter)
    return max(parameter.opts, key=len)


def _describe_unknown_option(option: str, context: Context | None) -> str:
    """Return a sentence that there is no such option, and a suggestion if another is like it."""
    known_flags = []
    if context:
        for parameter in context.command.params:
            known_flags += [name for name in parameter.opts if name.startswith("-")]
    known_flags += ["--store", "--lang", "--json", "--as-typed"]
    refusal = _("There is no option {option}.", option=option[:40])
    return f"{refusal} {suggestion(option, known_flags)}".strip()


def _describe_bad_value(parameter: Parameter) -> str:
    name = _parameter_name(parameter)
    if choices := getattr(parameter.type, "choices", None):
        return _("{option} must be {choices}.", option=name, choices=either(choices))
    low = getattr(parameter.type, "min", None)
    if low is not None:
        high = getattr(parameter.type, "max", "")
        return _("{option} must be a whole number from {low} to {high}.", option=name, low=low, high=high)
    if parameter.type.name.startswith("int"):
        return _("{option} must be a whole number.", option=name)
    return _("{option} cannot take that value.", option=name)
