"""This module tells which rows of a list belong to one game.

A game's *ids* are what its rows have under headings such as Game, Round and Table. A *draft* is a game as it is read.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.dates import find_date
from yatzy_cli.exchange.cells import whole_number
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.grid import MAX_GAMES, Row
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.layouts.job import Job

PlayerKey = Callable[[Row], Hashable]  # It returns what can only be in a game once, such as the row's player.
# This is a row's date and ids, the row that has its date, and itself. It is a plain tuple, since there can be millions.
_KeyedRow = tuple[Hashable, Row, Row]
_Line = tuple[int, Hashable]  # This is a row's number and its player.
_cached_name_key = lru_cache(maxsize=4096)(name_key)


def is_date_line(header: Header, row: Row) -> bool:
    """Tell whether the row has only a date, which stands over its games."""
    ends_at_the_date = header.date_column == len(row.cells) - 1
    return ends_at_the_date and not any(row.cells[:-1]) and find_date(row.cells[-1]) is not None


def with_dates(header: Header, body: Sequence[Row], games: Sequence[Row], job: Job) -> Iterator[tuple[Row, Row]]:
    """Yield each row of `games` with the row that has its date, or with itself if none has.

    `games` are those rows of `body` that are games. A date holds for the rows below it, until the next.
    """
    game_numbers = {row.number for row in games}
    date_row = None
    for row in job.with_progress(body):
        text = header.sheet.shown(row, header.date_column)
        is_game = row.number in game_numbers
        if text and (is_game or find_date(text, bare_numbers=True)):
            date_row = row
        if is_game:
            yield row, date_row or row


def player_key_reader(header: Header) -> PlayerKey:
    """Return a function that gives the key of the name in a row."""
    column = header.first_column("player")
    return lambda row: _cached_name_key(row.at(column))


def group_into_games(
    header: Header, rows: Iterable[Row], job: Job, player_key: PlayerKey | None
) -> Iterator[tuple[Draft, Row]]:
    """Yield a pair for each row: the draft of its game, and the row. A new draft has only its date.

    With no ids, `player_key` tells a day's games apart. If that is None too, a day is one game.
    """
    if header.id_columns:
        player_key = None
        _check_game_count_quickly(header, job)
    keyed_rows = _collect_keyed_rows(header, rows, job, player_key)
    game_of_day = _number_each_days_games(keyed_rows, player_key) if player_key else {}
    game_count = len({(key, game_of_day.get(row.number)) for key, _date_row, row in keyed_rows})
    job.check_game_count(game_count)
    drafts: dict[Hashable, Draft] = {}
    for key, date_row, row in job.with_progress(keyed_rows):
        game_key = (key, game_of_day.get(row.number))
        if game_key not in drafts:
            drafts[game_key] = Draft(header.sheet, header.sheet.where(row), header.labels.rules)
            drafts[game_key].read_date(date_row, header.date_column)
        yield drafts[game_key], row


def _check_game_count_quickly(header: Header, job: Job) -> None:
    """Refuse a long list with too many games, counting only the rows that say in full which game they are."""
    if len(header.body) <= MAX_GAMES:
        return
    columns = [column for column in (header.date_column, *header.id_columns) if column is not None]
    keys = {tuple(map(row.at, columns)) for row in header.body}
    count = 0
    for key in keys:
        last_id = key[-1]
        if all(key) and last_id[-1].isdigit():
            count += 1
    job.check_game_count(count)


def _collect_keyed_rows(header: Header, rows: Iterable[Row], job: Job, player_key: PlayerKey | None) -> list[_KeyedRow]:
    """Return the rows with their keys. Refuse the file as soon as it is seen to have too many games."""
    keyed_rows = []
    first_players: dict[Hashable, Hashable] = {}
    count = 0
    for keyed_row in _key_rows(header, rows):
        keyed_rows.append(keyed_row)
        key, _date_row, row = keyed_row
        player = player_key(row) if player_key else None
        # There is surely another game when the key is new, or the day's first player comes again.
        if key not in first_players or (player_key and player == first_players[key]):
            first_players[key] = player
            count += 1
            job.check_game_count(count)
    return keyed_rows


def _key_rows(header: Header, rows: Iterable[Row]) -> Iterator[_KeyedRow]:
    """Yield each row that is more than a date, with its key. A blank date and blank ids continue the row above."""
    sheet = header.sheet
    date_column = header.date_column
    columns = [date_column, *header.id_columns]
    dates_stand_among_names = date_column == header.first_column("player")
    date_row = None
    ids = ("",) * len(header.id_columns)
    key = None
    texts_above = None
    for row in rows:
        texts = list(map(row.at, columns))
        has_only_a_date = is_date_line(header, row)
        if dates_stand_among_names and not has_only_a_date:
            texts[0] = ""
        if texts != texts_above:
            texts_above = texts
            date_text, *id_texts = texts
            if date_text or (sheet.shown(row, date_column) and not dates_stand_among_names):
                date_row = row
            own_ids = tuple(str(whole_number(text) or name_key(text)) for text in id_texts)
            if any(own_ids):
                ids = own_ids
            shown_date = sheet.shown(date_row, date_column) if date_row else ""
            key = _date_key(shown_date), ids
        if not has_only_a_date:
            yield key, date_row or row, row


def _date_key(text: str) -> Hashable:
    """Return a value that is the same for all spellings of one date, or the text itself if it is no date."""
    if date := find_date(text, bare_numbers=True):
        return date.day_first, date.month_first
    return text


def _number_each_days_games(keyed_rows: list[_KeyedRow], player_key: PlayerKey) -> dict[int, int]:
    """Return for each row's number which of its day's games it is in, from 0."""
    days: dict[Hashable, list[_Line]] = {}
    for key, _date_row, row in keyed_rows:
        days.setdefault(key, []).append((row.number, player_key(row)))
    games: dict[int, int] = {}
    for day in days.values():
        if _is_sorted_by_player(day):
            games.update(_number_games_by_player(day))
        else:
            games.update(_number_games_in_order(day))
    return games


def _is_sorted_by_player(day: list[_Line]) -> bool:
    """Tell whether each player has several rows, all of which stand together."""
    players = [player for _number, player in day]
    row_counts = Counter(players)
    runs = [player for player, _rows in groupby(players)]
    return len(runs) == len(row_counts) and min(row_counts.values()) > 1


def _number_games_by_player(day: list[_Line]) -> dict[int, int]:
    """Return the game of each row's number, where a player's first row is in game 0, the next in game 1, and so on."""
    games = {}
    rows_so_far: Counter[Hashable] = Counter()
    for number, player in day:
        games[number] = rows_so_far[player]
        rows_so_far[player] += 1
    return games


def _number_games_in_order(day: list[_Line]) -> dict[int, int]:
    """Return the game of each row's number, where a game ends when a player comes again, or at a gap that parts it."""
    gaps_part_games = _do_gaps_part_games(day)
    games = {}
    game = 0
    seated: set[Hashable] = set()
    previous_number = day[0][0]
    for number, player in day:
        is_after_gap = number > previous_number + 1
        if player in seated or (gaps_part_games and is_after_gap):
            game += 1
            seated = set()
        games[number] = game
        seated.add(player)
        previous_number = number
    return games


def _do_gaps_part_games(day: list[_Line]) -> bool:
    """Tell whether somebody plays twice on the day, and the gaps between its rows leave no row standing alone."""
    players = {player for _number, player in day}
    if len(players) == len(day):
        return False
    block_sizes = [1]
    for above, below in pairwise(number for number, _player in day):
        if below == above + 1:
            block_sizes[-1] += 1
        else:
            block_sizes.append(1)
    return min(block_sizes) > 1
