"""The groups of options that choose a game's rules, league and date, or a period."""

import datetime
from typing import Annotated

from yatzy_cli.base import clock
from yatzy_cli.cli.groups import Group
from yatzy_cli.cli.options import Columns, Date, Dice, League, RuleSet, Since, Until
from yatzy_cli.club.games.lifecycle import Setup
from yatzy_cli.core.league.selection import Period
from yatzy_cli.core.notation.dates import parse_date
from yatzy_cli.exchange.rule_files import RulesChoice


def date_of(text: str | None) -> datetime.date | None:
    return None if text is None else parse_date(text, clock.calendar_day())


def _rules(rules: RuleSet = None, dice: Dice = None, columns: Columns = None) -> RulesChoice:
    return RulesChoice(rules, dice, columns)


RulesOptions = Annotated[RulesChoice, Group(_rules)]


def _setup(chosen: RulesOptions, league: League = None, date: Date = None) -> Setup:
    return Setup(chosen, league, date_of(date))


SetupOptions = Annotated[Setup, Group(_setup)]


def _period(since: Since = None, until: Until = None) -> Period:
    return Period.between(date_of(since), date_of(until))


PeriodOptions = Annotated[Period, Group(_period)]
