"""This module combines a season's settings, when two stores have each changed some.

One key holds several settings, so the winning change alone would lose the other store's. Each setting is instead
taken from the latest change that touched it.

A "counting" key has the settings from a season on, and a "past_counting" key has those that an ended season keeps.
`both` is the two stores' histories as one, and `name` is the name of one setting.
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


def _setting_in(history: History, change: Change, name: str) -> object:
    """Return the value that the change gives one setting, or None if it gives it none."""
    settings = history.value_of(change) or {}
    return settings.get(name)


def _changes_to(history: History, key: Key, name: str) -> list[Change]:
    """Return the changes that gave one setting another value, the latest last."""
    changes = []
    for change in history.by_key.get(key, ()):
        replaced = [history.changes[earlier] for earlier in change.replaces if earlier in history.changes]
        values_before = [_setting_in(history, earlier, name) for earlier in replaced] if replaced else [None]
        if _setting_in(history, change, name) not in values_before:
            changes.append(change)
    return sorted(changes, key=lambda change: (change.stamp, change.id))


def _latest_settings(history: History, key: Key) -> dict[str, object]:
    """Return each of the key's settings as the latest change to it left it, without those that are taken away."""
    names = {name for value in history.all_values(key) for name in value}
    settings = {}
    for name in sorted(names - {_LABEL}):
        changes = _changes_to(history, key, name)
        if changes and (value := _setting_in(history, changes[-1], name)) is not None:
            settings[name] = value
    return settings


def _changes_unknown_to(side: Roster, both: History, key: Key, name: str) -> list[Change]:
    """Return the changes to one setting that this store's club did not have, the latest last."""
    return [change for change in _changes_to(both, key, name) if change.id not in side.history.changes]


def _rivals(both: History, key: Key, ours: Roster, theirs: Roster) -> Iterator[Rival]:
    """Yield a rival for each setting of the key that both stores changed differently, unknown to each other."""
    for name, kept in _latest_settings(both, key).items():
        their_changes = _changes_unknown_to(ours, both, key, name)
        our_changes = _changes_unknown_to(theirs, both, key, name)
        if not their_changes or not our_changes:
            continue
        for change in (their_changes[-1], our_changes[-1]):
            other = _setting_in(both, change, name)
            if other is not None and other != kept:
                yield Rival(Key("league", key.id, name), kept, other)


def with_both_settings(both: History, ours: Roster, theirs: Roster) -> tuple[History, list[Rival]]:
    """Return the history with both stores' changes to each season's settings, and the settings that they differ on."""
    values: Values = {}
    rivals: list[Rival] = []
    for key, changes in both.by_key.items():
        is_changed_in_both = key.part in _KEYS_WITH_SEVERAL and len(both.standing(key)) > 1
        if not is_changed_in_both:
            continue
        if all(change.id in ours.history.changes for change in changes):
            continue  # The other store brings nothing new to this key.
        settings = _latest_settings(both, key)
        values[key] = _as_stored(both, key, settings) if settings else None
        if key.part == "counting":
            rivals += _rivals(both, key, ours, theirs)
    both = both.with_values(values)
    both = both.with_values(_updated_past_countings(both, ours, theirs))
    return both, rivals


def _as_stored(history: History, key: Key, settings: dict[str, object]) -> dict[str, object]:
    """Return the settings as they are stored. A season's have its label, and None for those that are not given."""
    stored = history.all_values(key)[0]
    if _LABEL not in stored:
        return settings
    return dict.fromkeys(stored) | {_LABEL: stored[_LABEL]} | settings


def _updated_past_countings(both: History, ours: Roster, theirs: Roster) -> Values:
    """Return the values of the "past_counting" keys, with the changes of settings that they have missed.

    One store may have fixed an ended season's settings while the other changed a setting for that season on purpose.
    The season then gets the changed setting.
    """
    values: Values = {}
    for league in roster_of(both).leagues.values():
        # Each setting that holds in the season is here by its name, with the key that gave it and with its value.
        in_force: dict[str, tuple[Key, object]] = {}
        for season in as_they_run(league.seasons):
            counting_key = Key("league", league.id, "counting", season.id)
            for name, value in _latest_settings(both, counting_key).items():
                in_force[name] = (counting_key, value)
            past_key = Key("league", league.id, "past_counting", season.id)
            kept = both.values.get(past_key)
            if not kept:
                continue
            missed = {}
            for name, (source_key, value) in in_force.items():
                if any(_was_kept_without(both, side, past_key, source_key, name) for side in (ours, theirs)):
                    missed[name] = value
            values[past_key] = kept | missed
    return values


def _was_kept_without(both: History, side: Roster, past_key: Key, source_key: Key, name: str) -> bool:
    """Tell whether the store `side` fixed the season's settings without knowing the latest change to `name`.

    `past_key` holds what the season keeps, and `source_key` is the "counting" key that gave the setting.
    """
    has_fixed_them = any(change.id in side.history.changes for change in both.by_key[past_key])
    if not has_fixed_them:
        return False
    latest_change = _changes_to(both, source_key, name)[-1]
    return latest_change.id not in side.history.changes
