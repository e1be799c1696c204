"""Say what each player's choices cost, and how the prizes were decided. A turn is "judged" if its dice are known."""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _, decimal, plural
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.advice import Course, Mistake, Review
from yatzy_cli.core.game.scorecard import Scorecard
from yatzy_cli.render.game.chances import chart_lines, why_no_chart
from yatzy_cli.render.game.hints import move_text, option_json
from yatzy_cli.render.text import join_paragraphs, wrap

_MOST_MISTAKES = 3
_LEAST_LUCK = 0.05  # Less than this is shown as 0.0, which takes no plus sign.


def review_notes(review: Review) -> list[str]:
    """Return the sentences about one player: the points lost, the costliest mistakes, and what was not judged."""
    if not review.judged:
        return [_("No dice were recorded, so there is nothing to judge.")]
    notes = _verdict(review)
    notes += [_mistake_note(review.player.card, mistake) for mistake in review.mistakes[:_MOST_MISTAKES]]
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


def _verdict(review: Review) -> list[str]:
    """Return the sentences about the points lost and the luck, or about why they cannot be told."""
    if not review.enough_judged:
        if review.judged == review.turns:
            return [_("Too few turns have been played to say what the choices cost.")]
        return [_("Too few turns can be judged: {count} of {turns}.", count=review.judged, turns=review.turns)]
    notes = [_("Lost by choices: {points} points.", points=decimal(review.lost))]
    if review.luck is not None:
        sign = "+" if review.luck >= _LEAST_LUCK else ""
        notes.append(_("Luck: {points} points.", points=sign + decimal(review.luck)))
    elif not review.player.playing:
        notes.append(_("Luck cannot be told without the throws of each turn."))
    return notes


def _mistake_note(card: Scorecard, mistake: Mistake) -> str:
    dice = tuple(int(digit) for digit in mistake.dice)
    return _(
        "Turn {turn}, {dice}: {chosen}. That cost {points}. Better: {better}.",
        turn=mistake.turn,
        dice=mistake.dice,
        chosen=move_text(card, mistake.chosen, dice),
        points=decimal(mistake.cost),
        better=move_text(card, mistake.better, dice),
    )


def _review_lines(review: Review, columns: int) -> list[str]:
    """Return the player's name and total, and under it the notes, indented and wrapped."""
    lines = [f"{review.player.name}: {review.player.total}"]
    for note in review_notes(review):
        first, *rest = wrap(note, columns - 4)
        lines.append(f"  {first}")
        lines += [f"    {part}" for part in rest]
    return lines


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
        "mistakes": [_mistake_json(mistake) for mistake in review.mistakes],
    }


def _mistake_json(mistake: Mistake) -> Document:
    return {
        **mistake._asdict(),
        "chosen": option_json(mistake.chosen),
        "better": option_json(mistake.better),
        "cost": round(mistake.cost, 6),
    }


def review_text(course: Course, reviews: Sequence[Review], columns: int) -> str:
    """Return each contest's chart and then each player's notes, for a terminal that is `columns` characters wide."""
    paragraphs = [chart_lines(course, contest, columns) for contest in range(len(course.chances))]
    paragraphs.append([why_no_chart(course)])
    paragraphs += [_review_lines(review, columns) for review in reviews]
    return join_paragraphs(paragraphs)
