"""This module asks what is left open when a table has been read: its rules, dates, groundplay and labels.

A *draft* is a game as it was read. The *groundplay* is the upper section, which is written as points or as marks.
"""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _, day
from yatzy_cli.core.names import name_key
from yatzy_cli.exchange.account import quoted
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.questions import Choice, Flag, Question, map_flag

_MOST_LABELS = 40


def about_the_rules(draft: Draft, better: Sequence[Choice]) -> Question:
    text = _("{file}: the scores fit other rules better. Which were the games played by?", file=draft.sheet.file)
    return Question(text, (*better, Choice(draft.rules.summary, ())), comes_first=True)


def about_the_games(drafts: Sequence[Draft]) -> list[Question]:
    """Return a question for each kind of problem that a flag would solve."""
    questions = []
    if draft := _first_with_problem(drafts, "ambiguous_date"):
        questions.append(_about_the_date(draft))
    if draft := _first_with_problem(drafts, "ambiguous_groundplay"):
        questions.append(_about_the_groundplay(draft))
    unknown_labels: dict[str, tuple[str, Draft]] = {}  # Each label is asked about once, however it is spelt.
    for draft in drafts:
        for label in draft.unknown_labels:
            unknown_labels[name_key(label)] = label, draft
    for label, draft in list(unknown_labels.values())[:_MOST_LABELS]:
        questions.append(_about_a_label(label, draft))
    return questions


def _first_with_problem(drafts: Sequence[Draft], kind: str) -> Draft | None:
    for draft in drafts:
        for problem in draft.problems:
            if problem.kind == kind:
                return draft
    return None


def _about_the_date(draft: Draft) -> Question:
    assert draft.written_date
    date, place = draft.written_date
    day_first = Choice(_("{date}: the day comes first", date=day(date.day_first)), (Flag("--date-order", "dmy"),))
    month_first = Choice(_("{date}: the month comes first", date=day(date.month_first)), (Flag("--date-order", "mdy"),))
    return Question(_("{place}: which date is this?", place=place), (day_first, month_first))


def _about_the_groundplay(draft: Draft) -> Question:
    points = Choice(_("As points: 4 in Fours is one four"), (Flag("--groundplay", "points"),))
    marks = Choice(_("As marks: 4 in Fours is +4"), (Flag("--groundplay", "marks"),))
    return Question(_("{place}: how is the groundplay written?", place=draft.where), (points, marks))


def _about_a_label(label: str, draft: Draft) -> Question:
    roles = {field.id: field.name for field in draft.missing_fields}
    roles |= {"total": _("A sum"), "bonus": _("The bonus"), "skip": _("Something else, which is left out")}
    choices = tuple(Choice(name, (map_flag(label[:80], role),)) for role, name in roles.items())
    return Question(_("{place}: what is {name}?", place=draft.sheet.title, name=quoted(label)), choices)
