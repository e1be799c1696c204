"""This module holds the groups of options that choose a game's rules, league and date, or a period.

A `Group` gathers a function's parameters, which are options, into the one value that a command takes.
"""

import datetime
from typing import Annotated

from yatzy_cli.base import clock
from yatzy_cli.cli.groups import Group
from yatzy_cli.cli.options import Columns, Date, Dice, League, RuleSet, Since, Until
from yatzy_cli.club.games.lifecycle import Setup
from yatzy_cli.core.league.selection import Period
from yatzy_cli.core.notation.dates import parse_date
from yatzy_cli.exchange.rule_files import RulesChoice


def read_date(text: str | None) -> datetime.date | None:
    """Return the date that an option gives, as 2026-12-24 or "yesterday", or None if the option was left out."""
    return None if text is None else parse_date(text, clock.calendar_day())


def _rules_options(rules: RuleSet = None, dice: Dice = None, columns: Columns = None) -> RulesChoice:
    return RulesChoice(rules, dice, columns)


RulesOptions = Annotated[RulesChoice, Group(_rules_options)]


def _setup_options(rules_choice: RulesOptions, league: League = None, date: Date = None) -> Setup:
    return Setup(rules_choice, league, read_date(date))


SetupOptions = Annotated[Setup, Group(_setup_options)]


def _period_options(since: Since = None, until: Until = None) -> Period:
    return Period.between(read_date(since), read_date(until))


PeriodOptions = Annotated[Period, Group(_period_options)]
