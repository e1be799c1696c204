"""A season's settings, when two stores have each changed some.

One key holds several settings, so the winning change alone would lose the other store's. Each setting is instead
taken from the latest change that touched it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from yatzy_cli.core.history import Change, History, Key, Values
from yatzy_cli.core.league.club_keys import roster_of
from yatzy_cli.core.league.roster import Roster
from yatzy_cli.core.league.seasons import as_they_run

_KEYS_WITH_SEVERAL = ("counting", "past_counting", "past_guest")
_LABEL = "label"


class Rival(NamedTuple):
    """One setting that both stores have changed, in different ways."""

    key: Key
    kept: object
    other: object


def _setting(history: History, change: Change, name: str) -> object:
    return (history.value_of(change) or {}).get(name)


def _changes_to(history: History, key: Key, name: str) -> list[Change]:
    """Return the changes that gave one setting another value, the latest last."""
    found = []
    for change in history.by_key.get(key, ()):
        replaced = [history.changes[earlier] for earlier in change.replaces if earlier in history.changes]
        before = [_setting(history, earlier, name) for earlier in replaced] or [None]
        if _setting(history, change, name) not in before:
            found.append(change)
    return sorted(found, key=lambda change: (change.stamp, change.id))


def _latest(history: History, key: Key) -> dict[str, object]:
    names = sorted({name for value in history.all_values(key) for name in value} - {_LABEL})
    changes = {name: _changes_to(history, key, name) for name in names}
    settings = {name: _setting(history, found[-1], name) for name, found in changes.items() if found}
    return {name: value for name, value in settings.items() if value is not None}


def _news_to(side: Roster, both: History, key: Key, name: str) -> list[Change]:
    return [change for change in _changes_to(both, key, name) if change.id not in side.history.changes]


def _rivals(both: History, key: Key, ours: Roster, theirs: Roster) -> Iterator[Rival]:
    for name, kept in _latest(both, key).items():
        latest_of_each = [_news_to(side, both, key, name)[-1:] for side in (ours, theirs)]
        if all(latest_of_each):
            others = (_setting(both, change, name) for (change,) in latest_of_each)
            yield from (
                Rival(Key("league", key.id, name), kept, other) for other in others if other not in (kept, None)
            )


def with_both_settings(both: History, ours: Roster, theirs: Roster) -> tuple[History, list[Rival]]:
    values: Values = {}
    rivals: list[Rival] = []
    for key, changes in both.by_key.items():
        if key.part not in _KEYS_WITH_SEVERAL or len(both.standing(key)) < 2:
            continue
        if all(change.id in ours.history.changes for change in changes):
            continue
        settings = _latest(both, key)
        values[key] = _in_full(both, key, settings) if settings else None
        if key.part == "counting":
            rivals += _rivals(both, key, ours, theirs)
    both = both.with_values(values)
    return both.with_values(_reaching_back(both, ours, theirs)), rivals


def _in_full(history: History, key: Key, settings: dict[str, object]) -> dict[str, object]:
    """Return the settings as they are stored. A season's have its label, and None for those that are not given."""
    stored = history.all_values(key)[0]
    if _LABEL not in stored:
        return settings
    return dict.fromkeys(stored) | {_LABEL: stored[_LABEL]} | settings


def _reaching_back(both: History, ours: Roster, theirs: Roster) -> Values:
    """Return what ended seasons keep, with the settings that one store has meanwhile given them on purpose."""
    values: Values = {}
    for league in roster_of(both).leagues.values():
        given: dict[str, tuple[Key, object]] = {}
        for season in as_they_run(league.seasons):
            key = Key("league", league.id, "counting", season.id)
            given |= {name: (key, value) for name, value in _latest(both, key).items()}
            kept_key = key._replace(part="past_counting")
            if kept := both.values.get(kept_key):
                missed = {
                    name: value
                    for name, (source, value) in given.items()
                    if any(_was_kept_without(both, side, kept_key, source, name) for side in (ours, theirs))
                }
                values[kept_key] = kept | missed
    return values


def _was_kept_without(both: History, side: Roster, kept_key: Key, source: Key, name: str) -> bool:
    """Tell whether that store has fixed the season's settings, and did not know the latest change to this one."""
    has_kept = any(change.id in side.history.changes for change in both.by_key[kept_key])
    return has_kept and _changes_to(both, source, name)[-1].id not in side.history.changes
