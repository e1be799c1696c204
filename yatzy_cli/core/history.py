"""Changes with ids and stamps. What is true is a function of the set of changes, so combining two stores is a union.

A change gives one key, such as "player/3fa1/name", a value; None takes the value away. It lists the changes that it
replaces, so two that do not know of each other are seen as rivals. A new kind of change is only a new key,
which `KeyedFields` makes of a record's new field.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import count
from typing import Annotated, Any, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Meta, field, structs

from yatzy_cli.base.messages import Text
from yatzy_cli.core.codec import from_document, to_document
from yatzy_cli.core.documents import Document, of_kind
from yatzy_cli.core.names import name_key
from yatzy_cli.core.stored import FromOne, Id, Stored

T = TypeVar("T", bound=Stored)
OLDEST = 0  # This is the stamp of a fact whose making nobody saw.


class Key(NamedTuple):
    """What a change is about. It is stored with slashes: date, player/ID/name, or league/ID/guest/ID."""

    kind: str
    id: str = ""
    part: str = ""  # After "same", this is the other id.
    item: str = ""

    def __str__(self) -> str:
        return "/".join(filter(None, self))

    @property
    def pattern(self) -> str:
        """Return the key with stars for its ids, as player/*/name is for any player."""
        return str(self._replace(id=self.id and "*", item=self.item and "*"))


Values = dict[Key, Any]  # It is as plain JSON.


class Change(Stored, frozen=True):
    id: Id
    # It is higher than that of every change in its history when it was made.
    stamp: Annotated[int, Meta(ge=0, le=10**15)]
    stored_key: str = field(name="key")
    value: Any = None
    replaces: tuple[str, ...] = ()

    @property
    def key(self) -> Key:
        return Key(*self.stored_key.split("/", 3))


class Conflict(NamedTuple):
    code: str
    text: Text


def digest(data: bytes) -> str:
    import hashlib  # It loads OpenSSL.

    return hashlib.sha256(data).hexdigest()[:32]


def id_from(*content: object) -> str:
    """Return an id that is the same in every store, so that two stores that make the same repair make one change."""
    return digest(json.dumps(content, sort_keys=True).encode())


def _rank(change: Change) -> tuple[object, ...]:
    """Of rivals, the later change of mind wins. Of first values the earlier one does, unless nobody saw it made."""
    if change.replaces:
        return 2, change.stamp, change.id
    return int(change.stamp > OLDEST), -change.stamp, change.id


class History:
    """Immutable. `aliases` maps ids that have turned out to be one player or league to the id that stands for them."""

    def __init__(self, changes: Iterable[Change] = (), aliases: Mapping[str, str] | None = None) -> None:
        self.changes = {change.id: change for change in changes}  # It is in the order that this store got them.
        self.aliases = aliases or {}

    def __bool__(self) -> bool:
        return bool(self.changes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, History) and self.changes.keys() == other.changes.keys()

    def __hash__(self) -> int:
        return hash(frozenset(self.changes))

    def __iter__(self) -> Iterator[Change]:
        return iter(self.changes.values())

    def key_of(self, change: Change) -> Key:
        key = change.key
        if not self.aliases or key.kind == "same":
            return key
        return Key(*(self.aliases.get(part, part) for part in key))

    def value_of(self, change: Change) -> Any:
        return self._aliased(change.value) if self.aliases else change.value

    def _aliased(self, value: Any) -> Any:
        if isinstance(value, list):
            return list(map(self._aliased, value))
        if isinstance(value, dict):
            return {key: self._aliased(item) for key, item in value.items()}
        return self.aliases.get(value, value) if isinstance(value, str) else value

    @cached_property
    def by_key(self) -> dict[Key, list[Change]]:
        found: dict[Key, list[Change]] = {}
        for change in self:
            found.setdefault(self.key_of(change), []).append(change)
        return found

    def standing(self, key: Key) -> list[Change]:
        """Return the changes to a key that no other has replaced; the winner first."""
        changes = self.by_key.get(key, [])
        if len(changes) < 2:
            return changes
        replaced = {earlier for change in changes for earlier in change.replaces}
        return sorted([change for change in changes if change.id not in replaced] or changes, key=_rank, reverse=True)

    @cached_property
    def values(self) -> Values:
        winners = ((key, self.standing(key)[0]) for key in self.by_key)
        return {key: self.value_of(change) for key, change in winners if change.value is not None}

    def stamp_of(self, key: Key) -> int:
        return self.standing(key)[0].stamp

    def all_values(self, key: Key) -> list[Any]:
        """Return every value that a key has had; the latest first."""
        changes = sorted(self.by_key.get(key, []), key=lambda change: (change.stamp, change.id), reverse=True)
        return [self.value_of(change) for change in changes if change.value is not None]

    def losers(self, key: Key) -> list[Any]:
        """Return the values that another store gave a key without knowing of the one that won."""
        standing = self.standing(key)
        outgrown = [self.value_of(change) for change in self.by_key[key] if change not in standing]
        rivals = ((self.value_of(change), change.replaces) for change in standing[1:])
        # Both stores may have begun with the same value, each by itself, and then only one has changed it.
        return [
            value
            for value, replaces in rivals
            if not alike(value, self.values.get(key)) and (replaces or not any(alike(value, old) for old in outgrown))
        ]

    def with_values(self, values: Values, *, oldest: bool = False) -> "History":
        """Return the history with a change for each of these values that is news."""
        news = {key: value for key, value in values.items() if value != self.values.get(key)}
        return self.with_changes(news, oldest=oldest) if news else self

    def with_changes(self, values: Values, *, oldest: bool = False) -> "History":
        stamp = OLDEST if oldest else 1 + max((change.stamp for change in self), default=OLDEST)
        added = []
        for key, value in values.items():
            replaces = tuple(sorted(change.id for change in self.standing(key)))
            added.append(Change(id_from(stamp, str(key), value, replaces)[:16], stamp, str(key), value, replaces))
        return self.union(added)

    def union(self, changes: Iterable[Change]) -> "History":
        return History([*self, *(change for change in changes if change.id not in self.changes)], self.aliases)

    def without(self, ids: Collection[str]) -> "History":
        return History((change for change in self if change.id not in ids), self.aliases)

    def under(self, aliases: Mapping[str, str]) -> "History":
        return self if aliases == self.aliases else History(self, aliases)

    def with_other_ids(self, new_ids: Mapping[str, str]) -> "History":
        """Return the same changes, in which some players and leagues go by other ids."""
        renamed = self.under(new_ids)
        changes = (
            change._replace(stored_key=str(renamed.key_of(change)), value=renamed.value_of(change)) for change in self
        )
        return History(changes)

    def tree(self) -> Document:
        """Return the values as tables within tables, by the parts of their keys."""
        root: Document = {}
        for key, value in self.values.items():
            *path, last = str(key).split("/")
            table = root
            for part in path:
                table = of_kind(table.setdefault(part, {}), dict, str(key))
            table[last] = value.copy() if isinstance(value, dict) else value
        return root


def alike(one: object, other: object) -> bool:
    return name_key(one) == name_key(other) if isinstance(one, str) and isinstance(other, str) else one == other


NO_HISTORY = History()


class KeyedFields(Generic[T]):
    """Keeps each field of a record under a key of its own, so that two stores can each change one."""

    def __init__(self, record: type[T], kind: str = "", *, but: Collection[str] = ()) -> None:
        """With a `kind`, the keys are kind/ID/field. `but` names the fields that are kept in some other way."""
        self._record = record
        self._kind = kind
        self._fields = [member for member in structs.fields(record) if member.name not in but]

    def values(self, record: T, record_id: str = "") -> Values:
        """A field that has its default has no value."""
        values: Values = {}
        for member in self._fields:
            key = Key(self._kind, record_id, member.encode_name) if self._kind else Key(member.encode_name)
            value = getattr(record, member.name)
            values[key] = None if value == member.default else to_document(value)
        return values

    def read(self, table: Document, place: str = "", **others: object) -> T:
        """Return the record from its part of a history's tree. `others` are further fields, as plain JSON."""
        own = {member.encode_name: table[member.encode_name] for member in self._fields if member.encode_name in table}
        return from_document(own | others, self._record, place)


def tables_by_id(table: Document, kind: str) -> dict[str, Document]:
    """Return the tables under a key of a tree, by their ids."""
    return from_document(table.get(kind, {}), dict[Id, Document], kind)


class _Place(Stored, frozen=True):
    order: FromOne


def list_values(history: History, kind: str, items: Iterable[Stored]) -> Values:
    """Return a list as a key for each item, by its id.

    Each keeps the place that it was given, and a new one comes last.
    """
    documents = {Key(kind, document.pop("id")): document for document in map(to_document, items)}
    places = {key: history.values.get(key, {}).get("order") for key in documents}
    following = count(1 + max(filter(None, places.values()), default=0))
    return {key: {**document, "order": places[key] or next(following)} for key, document in documents.items()}


def read_list(table: Document, kind: str, record: type[T], place: str = "") -> tuple[T, ...]:
    items = tables_by_id(table, kind)
    places = {key: from_document(item, _Place, f"{place}{kind}.{key}").order for key, item in items.items()}
    ordered = sorted(items, key=lambda key: (places[key], key))
    return tuple(from_document(items[key] | {"id": key}, record, f"{place}{kind}.{key}") for key in ordered)


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


Item = TypeVar("Item", bound=_HasId)


def given_in_both(
    items: Iterable[Item], our_ids: Collection[str], their_ids: Collection[str], substance: Callable[[Item], Hashable]
) -> Iterator[Item]:
    """Yield one of each two alike items, of which each store knew only its own. Both stores pick the same one."""
    only_ours = defaultdict(list)
    only_theirs = defaultdict(list)
    for item in sorted(items, key=lambda item: item.id):
        if item.id not in their_ids:
            only_ours[substance(item)].append(item)
        elif item.id not in our_ids:
            only_theirs[substance(item)].append(item)
    for alike_items, own in only_ours.items():
        for pair in zip(own, only_theirs[alike_items], strict=False):
            yield max(pair, key=lambda item: item.id)
