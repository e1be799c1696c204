"""This module finds a rule set: a built-in one by its name, or a house's own file.

A *house* is a club or a family that plays by rules of its own.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Command, on_its_own_line
from yatzy_cli.base.places import expand_home, shipped
from yatzy_cli.core.documents import DocumentError
from yatzy_cli.core.rules.rulebook import MAX_DICE, parse_rules
from yatzy_cli.core.rules.ruleset import Rules

OWN_HOUSES = ("standard", "classic", "six-dice", "maxi")
OTHER_HOUSES = ("american", "forced")
BUILT_IN = OWN_HOUSES + OTHER_HOUSES


def _built_in_file(name: str) -> Path:
    return shipped("data", "rules", f"{name}.toml")


def load_rules(name: str | Path = "standard") -> Rules:
    """Return a built-in rule set by its name, or a house's own from a TOML file. A `Path` always means a file."""
    # `score` has its rules from the game, and loads no TOML parser.
    from yatzy_cli.base.tomlfile import read_shipped_toml, read_toml

    typed = str(name).strip().lower().replace("yahtzee", "american")
    is_built_in = isinstance(name, str) and typed in BUILT_IN
    path = _built_in_file(typed) if is_built_in else expand_home(name)
    if not path.exists():
        raise YatzyError(
            "unknown_rules",
            _("“{name}” is neither a built-in rule set nor a file.", name=str(name)[:200]),
            _("The built-in sets are {names}.", names=listed(BUILT_IN)),
        )
    try:
        document = read_shipped_toml(path) if is_built_in else read_toml(path)
        known_fields = read_shipped_toml(shipped("data", "fields.toml"))
        return parse_rules({"name": path.stem[:40], **document}, known_fields)
    except DocumentError as error:
        raise YatzyError("invalid_rules", f"{path}: {error.message}") from error


@cache
def _built_in(name: str) -> Rules | None:
    """Return the built-in rules of this name, or None if there are none."""
    return load_rules(name) if name in BUILT_IN else None


def _differs_only_in_columns(rules: Rules, built_in: Rules) -> bool:
    return not built_in.variant.has_extras and built_in.with_columns(rules.columns) == rules


def true_title(rules: Rules) -> str:
    """Return the rules' name. If they are not the built-in rules of that name, it says how they differ."""
    built_in = _built_in(rules.name)
    if built_in is None or built_in == rules:
        return rules.name
    if _differs_only_in_columns(rules, built_in):
        return rules.summary
    return _("{name}, changed", name=rules.name)


def flags_for(rules: Rules) -> str:
    """Return the flags that choose these rules."""
    built_in = _built_in(rules.name)
    if built_in == rules:
        return f"--rules {rules.name}"
    if built_in and _differs_only_in_columns(rules, built_in):
        return f"--rules {rules.name} --columns {rules.columns}"
    return f"--rules {_('FILE')}"


class RulesChoice(NamedTuple):
    """This is what --rules, --dice and --columns ask for. Each is None if it is not given."""

    name: str | None = None
    dice: int | None = None
    columns: int | None = None

    @property
    def is_given(self) -> bool:
        return self != RulesChoice()

    def resolve(self, default: Rules | None = None) -> Rules:
        """Return the rules that are asked for, and refuse a number of dice that they are not for.

        With no name, they are `default` if that suits the dice, and else the built-in rules for so many dice.
        """
        name, dice, columns = self
        if dice is not None and not 1 <= dice <= MAX_DICE:
            raise YatzyError(
                "invalid_rules", _("A game has from 1 to {limit} dice, not {dice}.", limit=MAX_DICE, dice=dice)
            )
        if name is not None:
            rules = load_rules(name)
        elif default is not None and dice in (None, default.dice):
            rules = default
        elif dice == 6:
            rules = load_rules("six-dice")
        else:
            rules = load_rules("standard")
        if dice not in (None, rules.dice):
            raise self._wrong_dice_error(rules)
        return rules if columns is None else rules.with_columns(columns)

    def _wrong_dice_error(self, rules: Rules) -> YatzyError:
        if self.name:
            cause = _(
                "The {name} rules are for {own} dice, not {dice}.", name=rules.name, own=rules.dice, dice=self.dice
            )
        else:
            cause = _("There are no built-in rules for {dice} dice.", dice=self.dice)
        way_out = _("Start a rules file of your own, edit it, and give it to --rules:")
        command = Command("rules", toml=True, o="house.toml")
        return YatzyError("no_rules_for_dice", cause, way_out, on_its_own_line(command))
