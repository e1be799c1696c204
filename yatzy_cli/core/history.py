"""This module keeps facts as a history of changes, each with an id and a stamp.

What is true is a function of the set of changes, so combining two stores is a union.

A change gives one key, such as "player/3fa1/name", a value; None takes the value away. Its stamp is a counter, not a
time. It lists the changes that it replaces, and it is standing until another replaces it. Two standing changes to one
key did not know of each other: they are rivals, and one of them wins. A new kind of change is only a new key, which
`KeyedFields` makes of a record's new field.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Meta, field, structs

from yatzy_cli.base.messages import Text
from yatzy_cli.core.codec import from_document, to_document
from yatzy_cli.core.documents import Document, of_kind
from yatzy_cli.core.names import name_key
from yatzy_cli.core.stored import FromOne, Id, Stored

T = TypeVar("T", bound=Stored)
OLDEST = 0  # This is the stamp of a fact of which it is not known when it was made.


class Key(NamedTuple):
    """What a change is about. It is stored with slashes: date, player/ID/name, or league/ID/guest/ID."""

    kind: str
    id: str = ""
    part: str = ""  # In the kind "same", which says that two ids are one, this is the other id.
    item: str = ""

    def __str__(self) -> str:
        return "/".join(filter(None, self))

    @property
    def pattern(self) -> str:
        """Return the key with stars for its ids, as player/*/name is for any player."""
        any_id = "*" if self.id else ""
        any_item = "*" if self.item else ""
        return str(self._replace(id=any_id, item=any_item))


Values = dict[Key, Any]  # Each value is plain JSON.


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
    """A disagreement between two stores, with a code for programs and a text for people."""

    code: str
    text: Text


def digest(data: bytes) -> str:
    import hashlib  # It loads OpenSSL, which is slow.

    return hashlib.sha256(data).hexdigest()[:32]


def id_from(*content: object) -> str:
    """Return an id that is the same in every store, so that two stores that make the same repair make one change."""
    return digest(json.dumps(content, sort_keys=True).encode())


def _rank(change: Change) -> tuple[object, ...]:
    """Return a rank among rivals, of which the highest wins.

    A change that replaces another beats a first value, and of two such changes the later wins. Of two first values the
    earlier wins, except that one with the stamp OLDEST loses to all others.
    """
    if change.replaces:
        return 2, change.stamp, change.id
    if change.stamp > OLDEST:
        return 1, -change.stamp, change.id
    return 0, -change.stamp, change.id


class History:
    """An immutable set of changes.

    `aliases` maps ids that have turned out to be one player or league to the id that stands for them.
    """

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
        """Return the change's key, with each id replaced by the one that stands for it."""
        key = change.key
        if not self.aliases or key.kind == "same":
            return key
        return Key(*(self.aliases.get(part, part) for part in key))

    def value_of(self, change: Change) -> Any:
        """Return the change's value, with each id replaced by the one that stands for it."""
        return self._with_aliases_resolved(change.value) if self.aliases else change.value

    def _with_aliases_resolved(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._with_aliases_resolved(item) for item in value]
        if isinstance(value, dict):
            return {key: self._with_aliases_resolved(item) for key, item in value.items()}
        if isinstance(value, str):
            return self.aliases.get(value, value)
        return value

    @cached_property
    def by_key(self) -> dict[Key, list[Change]]:
        changes_by_key: dict[Key, list[Change]] = {}
        for change in self:
            changes_by_key.setdefault(self.key_of(change), []).append(change)
        return changes_by_key

    def standing(self, key: Key) -> list[Change]:
        """Return the changes to a key that no other has replaced, with the winner first."""
        changes = self.by_key.get(key, [])
        if len(changes) < 2:
            return changes
        replaced_ids = {earlier for change in changes for earlier in change.replaces}
        not_replaced = [change for change in changes if change.id not in replaced_ids]
        return sorted(not_replaced or changes, key=_rank, reverse=True)

    @cached_property
    def values(self) -> Values:
        """Return the winning value of each key. A key whose value was taken away is left out."""
        values: Values = {}
        for key in self.by_key:
            winner = self.standing(key)[0]
            if winner.value is not None:
                values[key] = self.value_of(winner)
        return values

    def stamp_of(self, key: Key) -> int:
        """Return the stamp of the change that gives the key its value."""
        return self.standing(key)[0].stamp

    def all_values(self, key: Key) -> list[Any]:
        """Return every value that a key has had, the latest first."""
        changes = sorted(self.by_key.get(key, []), key=lambda change: (change.stamp, change.id), reverse=True)
        return [self.value_of(change) for change in changes if change.value is not None]

    def losers(self, key: Key) -> list[Any]:
        """Return the values that another store gave a key without knowing of the one that won."""
        standing = self.standing(key)
        replaced_values = [self.value_of(change) for change in self.by_key[key] if change not in standing]
        losers = []
        for rival in standing[1:]:
            value = self.value_of(rival)
            if alike(value, self.values.get(key)):
                continue
            # Both stores may have begun with the same value, each by itself, and then only one has changed it.
            is_shared_start = not rival.replaces and any(alike(value, old) for old in replaced_values)
            if not is_shared_start:
                losers.append(value)
        return losers

    def with_values(self, values: Values, *, oldest: bool = False) -> "History":
        """Return the history with a change for each of these values that it does not have already.

        With `oldest`, the changes get the stamp OLDEST.
        """
        news = {key: value for key, value in values.items() if value != self.values.get(key)}
        return self.with_changes(news, oldest=oldest) if news else self

    def with_changes(self, values: Values, *, oldest: bool = False) -> "History":
        """Return the history with a change for each of these values, even one that it has already.

        The changes get a stamp above all others, or with `oldest` the stamp OLDEST.
        """
        stamp = OLDEST
        if not oldest:
            stamp = 1 + max((change.stamp for change in self), default=OLDEST)
        added = []
        for key, value in values.items():
            replaces = tuple(sorted(change.id for change in self.standing(key)))
            change_id = id_from(stamp, str(key), value, replaces)[:16]
            added.append(Change(change_id, stamp, str(key), value, replaces))
        return self.union(added)

    def union(self, changes: Iterable[Change]) -> "History":
        new_changes = [change for change in changes if change.id not in self.changes]
        return History([*self, *new_changes], self.aliases)

    def without(self, ids: Collection[str]) -> "History":
        return History((change for change in self if change.id not in ids), self.aliases)

    def with_aliases(self, aliases: Mapping[str, str]) -> "History":
        """Return the same changes, read with these aliases."""
        return self if aliases == self.aliases else History(self, aliases)

    def with_other_ids(self, new_ids: Mapping[str, str]) -> "History":
        """Return the same changes, in which some players and leagues go by other ids."""
        renamed = self.with_aliases(new_ids)
        changes = (
            change._replace(stored_key=str(renamed.key_of(change)), value=renamed.value_of(change)) for change in self
        )
        return History(changes)

    def tree(self) -> Document:
        """Return the values as nested dicts, here called tables, with one level for each part of their keys."""
        root: Document = {}
        for key, value in self.values.items():
            *path, last = str(key).split("/")
            table = root
            for part in path:
                table = of_kind(table.setdefault(part, {}), dict, str(key))
            table[last] = value.copy() if isinstance(value, dict) else value
        return root


def alike(one: object, other: object) -> bool:
    """Tell whether two values are equal. Texts are compared as names, in which case and spacing do not matter."""
    if isinstance(one, str) and isinstance(other, str):
        return name_key(one) == name_key(other)
    return one == other


NO_HISTORY = History()


class KeyedFields(Generic[T]):
    """A way to keep each field of a record under a key of its own, so that two stores can each change one."""

    def __init__(self, record: type[T], kind: str = "", *, but: Collection[str] = ()) -> None:
        """With a `kind`, the keys are kind/ID/field. `but` names the fields that are kept in some other way."""
        self._record = record
        self._kind = kind
        self._fields = [member for member in structs.fields(record) if member.name not in but]

    def values(self, record: T, record_id: str = "") -> Values:
        """Return the value of each field under its key. It is None for a field that has its default."""
        values: Values = {}
        for member in self._fields:
            key = Key(self._kind, record_id, member.encode_name) if self._kind else Key(member.encode_name)
            value = getattr(record, member.name)
            values[key] = None if value == member.default else to_document(value)
        return values

    def read(self, table: Document, place: str = "", **others: object) -> T:
        """Return the record from its part of a history's tree. `others` are further fields, as plain JSON."""
        names = [member.encode_name for member in self._fields]
        document = {name: table[name] for name in names if name in table}
        return from_document(document | others, self._record, place)


def tables_by_id(table: Document, kind: str) -> dict[str, Document]:
    """Return the tables under a key of a tree, by their ids."""
    return from_document(table.get(kind, {}), dict[Id, Document], kind)


class _Place(Stored, frozen=True):
    order: FromOne


def list_values(history: History, kind: str, items: Iterable[Stored]) -> Values:
    """Return the values that keep a list in a history: each item is under the key kind/ID, with its "order".

    An item keeps the order that it has in the history, and a new one comes last.
    """
    documents = {}
    for item in items:
        document = to_document(item)
        item_id = document.pop("id")
        documents[Key(kind, item_id)] = document
    orders = {key: history.values.get(key, {}).get("order") for key in documents}
    last_order = max((order for order in orders.values() if order), default=0)
    values: Values = {}
    for key, document in documents.items():
        order = orders[key]
        if not order:
            last_order += 1
            order = last_order
        values[key] = {**document, "order": order}
    return values


def read_list(table: Document, kind: str, record: type[T], place: str = "") -> tuple[T, ...]:
    """Return the records that `list_values` has kept in this table of a history's tree, in their order."""
    documents = tables_by_id(table, kind)
    orders = {}
    for item_id, document in documents.items():
        orders[item_id] = from_document(document, _Place, f"{place}{kind}.{item_id}").order
    records = []
    for item_id in sorted(documents, key=lambda item_id: (orders[item_id], item_id)):
        document = documents[item_id] | {"id": item_id}
        records.append(from_document(document, record, f"{place}{kind}.{item_id}"))
    return tuple(records)


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


Item = TypeVar("Item", bound=_HasId)


def duplicates_across_stores(
    items: Iterable[Item], our_ids: Collection[str], their_ids: Collection[str], substance: Callable[[Item], Hashable]
) -> Iterator[Item]:
    """Yield the duplicates among items that two stores have each added by themselves.

    Items that both stores have are passed over. Ours are paired with theirs where `substance` returns the same.
    Of each pair, the one with the higher id is yielded, so both stores pick the same one.
    """
    only_ours = defaultdict(list)
    only_theirs = defaultdict(list)
    for item in sorted(items, key=lambda item: item.id):
        if item.id not in their_ids:
            only_ours[substance(item)].append(item)
        elif item.id not in our_ids:
            only_theirs[substance(item)].append(item)
    for shared_substance, our_items in only_ours.items():
        for pair in zip(our_items, only_theirs[shared_substance], strict=False):
            yield max(pair, key=lambda item: item.id)
