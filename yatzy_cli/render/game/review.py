"""What each player's choices cost, and how the prizes were decided."""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _, decimal, plural
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.advice import Course, Review
from yatzy_cli.render.game.chances import chart_lines, why_no_chart
from yatzy_cli.render.game.hints import move, option_json
from yatzy_cli.render.text import wrap

_COSTLIEST = 3


def review_notes(review: Review) -> list[str]:
    player = review.player
    if not review.judged:
        return [_("No dice were recorded, so there is nothing to judge.")]
    notes = [_("Lost by choices: {points} points.", points=decimal(review.lost))]
    if not review.enough_judged:
        notes = [_("Too few turns can be judged: {count} of {turns}.", count=review.judged, turns=review.turns)]
        if review.judged == review.turns:
            notes = [_("Too few turns have been played to say what the choices cost.")]
    elif review.luck is not None:
        sign = "+" if review.luck >= 0.05 else ""
        notes.append(_("Luck: {points} points.", points=sign + decimal(review.luck)))
    elif not player.playing:
        notes.append(_("Luck cannot be told without the throws of each turn."))
    for choice in review.mistakes[:_COSTLIEST]:
        dice = tuple(map(int, choice.dice))
        chosen, better = (move(player.card, option, dice) for option in (choice.chosen, choice.better))
        notes.append(
            _(
                "Turn {turn}, {dice}: {chosen}. That cost {points}. Better: {better}.",
                turn=choice.turn,
                dice=choice.dice,
                chosen=chosen,
                points=decimal(choice.cost),
                better=better,
            )
        )
    if count := review.turns_without_dice:
        notes.append(plural("Not judged: {count} turn without dice.", "Not judged: {count} turns without dice.", count))
    if count := review.turns_without_keeps:
        notes.append(
            plural(
                "Keeps not judged: {count} turn with only its last throw.",
                "Keeps not judged: {count} turns with only their last throw.",
                count,
            )
        )
    return notes


def review_lines(review: Review, columns: int) -> list[str]:
    notes = review_notes(review)
    return [f"{review.player.name}: {review.player.total}"] + [
        f"{'    ' if at else '  '}{part}" for note in notes for at, part in enumerate(wrap(note, columns - 4))
    ]


def review_json(review: Review) -> Document:
    return {
        "name": review.player.name,
        "total": review.player.total,
        "turns": review.turns,
        "turns_without_dice": review.turns_without_dice,
        "turns_without_keeps": review.turns_without_keeps,
        "lost": round(review.lost, 6),
        "enough_judged": review.enough_judged,
        "luck": None if review.luck is None else round(review.luck, 6),
        "mistakes": [
            {
                **choice._asdict(),
                "chosen": option_json(choice.chosen),
                "better": option_json(choice.better),
                "cost": round(choice.cost, 6),
            }
            for choice in review.mistakes
        ],
    }


def review_text(course: Course, reviews: Sequence[Review], columns: int) -> str:
    charts = [chart_lines(course, contest, columns) for contest in range(len(course.chances))]
    parts = [*charts, [why_no_chart(course)], *(review_lines(review, columns) for review in reviews)]
    return "\n\n".join(filter(None, map("\n".join, parts)))
