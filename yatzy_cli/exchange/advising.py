"""Why a sheet cannot be read, and the --map flags that would help. Advice is tried before it is given."""

from collections.abc import Callable, Iterator, Sequence
from statistics import median_low

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed, plural, translatable
from yatzy_cli.exchange import words
from yatzy_cli.exchange.account import column_name, quoted
from yatzy_cli.exchange.cells import amount, is_absence, is_value, summands
from yatzy_cli.exchange.drafts import Draft, map_flag
from yatzy_cli.exchange.grid import Row, Sheet, letters
from yatzy_cli.exchange.judging import Answer, DoubtError
from yatzy_cli.exchange.layouts.header import HEADER_WITHIN, Header, headers
from yatzy_cli.exchange.profile import Series
from yatzy_cli.exchange.words import Labels

_NAME_THEM = translatable("Name the columns, by their headings or their letters: {flags}")


def with_advice(doubt: DoubtError, read_with: Callable[[Sequence[str]], list[Draft]]) -> YatzyError:
    """Of answers with one sentence, only the first that works is given."""

    def players_in_a_game(maps: Sequence[str], doubts_left: int = 2) -> int:
        """0 if it does not work, and 2 for two or more."""
        try:
            drafts = read_with(maps)
        except DoubtError as other:  # It may be about another column, which is then asked about next.
            if not doubts_left:
                return 2 * (other.message != doubt.message)
            answers = other.answers if other.message != doubt.message else []
            return max((players_in_a_game([*maps, *each.maps], doubts_left - 1) for each in answers), default=0)
        except YatzyError:
            return 0
        sizes = [min(2, len(draft.names)) if draft.valid else 0 for draft in drafts]
        return median_low(sizes or [0])

    tried = [(answer, players_in_a_game(answer.maps)) for answer in doubt.answers]
    # Games for one are only a sensible reading of a table that has no other.
    best, advice = max([1, *(size for _answer, size in tried)]), dict[str, str]()
    for sentence, maps in (answer for answer, size in tried if size == best):
        advice.setdefault(sentence, _(sentence, flags=" ".join(map(map_flag, maps))))
    in_general = _("Other headings can be named, as in --map Who=player --map C=total.")
    return YatzyError(doubt.code, doubt.text, *(advice.values() or [in_general]))


def _likeliest_header(sheet: Sheet, labels: Labels) -> Header | None:
    """One that heads the totals; or else the row over the first scores, which may be no row at all."""
    for header in headers(sheet, labels):
        if header.total is not None and len(header.row.cells) > 1 and header.sample:
            return header
    for position, row in enumerate(sheet.rows[:HEADER_WITHIN]):
        if len(row.cells) > 1 and max(map(amount, row.cells)) > 50 and not any(map(words.heading, row.cells)):
            return Header(sheet, labels, sheet.rows[position - 1] if position else Row(0, []), position)
    return None


def _no_numbers(header: Header, column: int) -> list[str]:
    """The cells of a column of scores that hold something else."""
    rows = [row for row in header.sample if not (is_absence(text := row.at(column)) or is_value(summands(text)[0]))]
    if not rows:
        return []
    return [
        plural(
            "{cells} is not a whole number: {texts}. Give each player's total a cell of its own, with only the number.",
            "{cells} are not whole numbers: {texts}. Give each player's total a cell of its own, with only the number.",
            len(rows),
            cells=listed((f"{letters(column)}{row.number}" for row in rows), 6),
            texts=listed((quoted(row.at(column)) for row in rows), 3),
        )
    ]


def ways_to_name(header: Header, sentence: str = _NAME_THEM) -> Iterator[Answer]:
    """The likeliest first: a name beside each score, or else the most varied names and the highest scores."""
    names, scores = header.unknown("names"), header.unknown_scores()
    date = [f"{letters(header.date)}=date"] if header.date is not None and not header.row.cells else []
    most_varied = [] if "player" in header else sorted(names, key=lambda each: -each.variety)[:1]
    highest = sorted(scores, key=lambda each: (each.at - 1 not in [name.at for name in names], -each.highest))
    choices: list[tuple[Sequence[Series], Sequence[Series]]] = [(most_varied, highest[:1] * (not header.has_totals))]
    if 1 < len(names) <= len(scores) and "player" not in header:
        choices.insert(0, (names, sorted(highest[: len(names)], key=lambda each: each.at)))
    games = [each for at, each in enumerate(scores) if not each.sums_up(scores[:at])]
    if header.date is None and header.total is None and len(games) > max(1, len(names)):  # Players down, games across.
        yield Answer(
            sentence, [*(f"{each.address}=player" for each in most_varied), *(f"{each.address}=game" for each in games)]
        )
    for players, totals in choices:
        maps = [*(f"{each.address}=player" for each in players), *(f"{each.address}=total" for each in totals)]
        yield Answer(sentence, [*date, *maps])


def names_in_doubt(header: Header, names: Sequence[Series]) -> DoubtError:
    cause = _(
        "{place}: it is not clear whether {column} holds the players' names.",
        place=header.sheet.title,
        column=column_name(header.row, max(names, key=lambda each: each.variety).at),
    )
    if_not = Answer(translatable("If not: {flags}"), [f"{each.address}=skip" for each in names])
    return DoubtError(cause, answers=[*ways_to_name(header, translatable("If so: {flags}")), if_not])


def why_unknown(sheets: Sequence[Sheet], labels: Labels) -> DoubtError:
    """Which part is missing."""
    cause = _("{file} has no table of games that yatzy can read.", file=sheets[0].file)
    for header in filter(None, (_likeliest_header(sheet, labels) for sheet in sheets[:20])):
        scores = [header.total] if header.total is not None else [each.at for each in header.unknown_scores()]
        faults = [line for column in scores for line in _no_numbers(header, column)]
        if "player" not in header:
            faults.append(_("No column is known to hold the players' names."))
        if header.total is None:
            faults.append(_("No column is known to hold the totals."))
        elif not header.has_totals:
            faults.append(_("There are no totals under {column}.", column=column_name(header.row, header.total)))
        if faults:
            return DoubtError(cause, *faults, answers=ways_to_name(header))
    needs = _(
        "It needs a header such as date, game, player, total; or date and a column for each player; "
        "or fields down and players across."
    )
    return DoubtError(cause, needs)


def has_results(sheet: Sheet, labels: Labels) -> bool:
    """Whether there is more in it than a form that is ready to be filled in."""
    header = _likeliest_header(sheet, labels)
    if header is None:
        return False
    columns = (header.column(at) for at in header.columns if at != header.date)
    return bool(header.total is not None and header.column(header.total).kind == "names") or any(
        each.highest > 50 and not (each.is_counter or each.is_years) for each in columns
    )
