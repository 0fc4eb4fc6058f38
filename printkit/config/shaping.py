"""Fitting a tree to a model: how keys may be spelled, and where each key and value was typed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeGuard, TypeVar, get_args, get_origin

from pydantic import BaseModel, JsonValue, ValidationError
from pydantic_core import ErrorDetails

from printkit.config.trees import Reading, Tree
from printkit.config.values import BadValue, is_setting
from printkit.errors import Location, Phrase, Problems, is_the_users, quoted, suggest
from printkit.spelling import folded

KeyPath = tuple[str | int, ...]
PlainData = dict[str, JsonValue]  # as typed, before a model has checked it
Model = TypeVar("Model", bound=BaseModel)
_PRINTED_KEYS = ("title", "text", "name", "story", "introduction", "author", "advice")
_PRINTED_SECTIONS = ("text", "captions", "translations", "fonts")  # a font's path may end in #2
_SKIP: Any = object()


def dotted(key: KeyPath) -> str:
    return ".".join(part for part in key if isinstance(part, str))


@dataclass
class SourceMap:
    keys: dict[KeyPath, Location] = field(default_factory=dict)  # a later entry takes precedence over an earlier one
    values: dict[KeyPath, Location] = field(default_factory=dict)

    def of_key(self, *key: str | int) -> Location | None:
        """Returns where a key stands, or else the nearest key above it."""
        above = (key[:end] for end in range(len(key), -1, -1))
        return next((self.keys[each] for each in above if each in self.keys), None)

    def of_value(self, *key: str | int) -> Location | None:
        return self.values.get(key)

    def phrase(self, text: str, *key: str | int) -> Phrase:
        return Phrase(text, self.of_value(*key))

    def blame(self, *names: str) -> Location | None:
        """Returns the place of the first of these settings that the user typed, or else that of the first."""
        keys = (tuple(name.split(".")) for name in names)
        found = [self.keys[key] for key in keys if key in self.keys]
        return next(filter(is_the_users, found), found[0] if found else None)


def is_model(kind: object) -> TypeGuard[type[BaseModel]]:
    return isinstance(kind, type) and get_origin(kind) is None and issubclass(kind, BaseModel)


def _names(model: type[BaseModel]) -> dict[str, str]:
    return {folded(name): name for name in model.model_fields}


def _homes(model: type[BaseModel], wanted: str, above: str = "") -> Iterator[str]:
    """Yields every place in the model where a key of this name belongs."""
    for name, info in model.model_fields.items():
        if folded(name) == wanted:
            yield above + name
        inner: Any = get_args(info.annotation)[0] if get_origin(info.annotation) is list else info.annotation
        if is_model(inner):
            yield from _homes(inner, wanted, f"{above}{name}.")


def merge(base: PlainData, over: PlainData) -> PlainData:
    merged = dict(base)
    for name, value in over.items():
        merged[name] = merge(entries(base, name), value) if isinstance(value, dict) else value
    return merged


def entries(data: PlainData, name: str) -> PlainData:
    """Returns what stands under a key. Anything but a mapping is for the model to refuse."""
    found = data.get(name)
    return found if isinstance(found, dict) else {}


@dataclass
class Shaper:
    root: type[BaseModel]
    problems: Problems
    reading: Reading
    places: SourceMap = field(default_factory=SourceMap)
    seen: dict[KeyPath, Location] = field(default_factory=dict)  # the keys of the file at hand
    refused: set[KeyPath] = field(default_factory=set)

    def shape(self, tree: Tree) -> PlainData:
        self.seen.clear()
        self.places.keys.setdefault((), tree.place)
        shaped = self._value(tree, self.root, ())
        return {} if shaped is _SKIP else shaped

    def shape_all(self, trees: Iterable[Tree]) -> PlainData:
        """Shapes several files, each of which overrides those before it."""
        shaped: PlainData = {}
        for tree in trees:
            shaped = merge(shaped, self.shape(tree))
        return shaped

    def validate(self, model: type[Model], data: PlainData) -> Model | None:
        try:
            return model.model_validate(data)
        except ValidationError as failure:
            for error in failure.errors(include_url=False):
                self._report(error)
            return None

    def _report(self, error: ErrorDetails) -> None:
        key = tuple(error["loc"])
        place = self.places.of_key(*key)
        cause = error.get("ctx", {}).get("error")
        if isinstance(cause, BadValue):
            self.problems.add(f"{dotted(key)}: {cause.message}", cause.remedy, place)
        elif key not in self.refused and key[:-1] not in self.refused:
            message = f"'{key[-1]}' is missing." if error["type"] == "missing" else f"{dotted(key)}: {error['msg']}."
            remedy = f"Fill in the row's {key[-1]}." if place and place.cell else f"Add a line '{key[-1]}: ...' here."
            self.problems.add(message, remedy, place)

    def _refuse(self, key: KeyPath, message: str, remedy: str, place: Location | None) -> Any:
        self.refused.add(key)
        self.problems.add(message, remedy, place)
        return _SKIP

    def _value(self, tree: Tree, kind: Any, key: KeyPath) -> Any:
        if is_model(kind) or get_origin(kind) is dict:
            return self._mapping(tree, kind, key)
        if get_origin(kind) is list:
            return self._list(tree, get_args(kind)[0], key)
        return self._plain(tree, key)

    def _list(self, tree: Tree, kind: Any, key: KeyPath) -> list[Any]:
        shaped = []
        items = [tree] if tree.items is None else tree.items
        for index, item in enumerate(each for each in items if not each.is_blank):
            self.places.keys[(*key, index)] = item.place
            if item.text is not None and "rule" in kind.model_fields:  # '- triangle < 3' is short for '- rule: ...'
                item = Tree(item.place, pairs=[(Phrase("rule", item.place), item)])
            value = self._value(item, kind, (*key, index))
            shaped.append({} if value is _SKIP else value)
        return shaped

    def _plain(self, tree: Tree, key: KeyPath) -> Any:
        self.places.values[key] = tree.place
        if tree.text is not None:
            self.places.values[(*key, 0)] = tree.place  # one value may stand for a list of one
            return tree.text
        if tree.items is not None:
            return [self._plain(item, (*key, index)) for index, item in enumerate(tree.items)]
        pairs = {folded(name.text): self._plain(value, (*key, name.text)) for name, value in tree.pairs or []}
        sides = next((names for names in (("width", "height"), ("x", "y")) if set(names) == set(pairs)), None)
        return [pairs[name] for name in sides] if sides else pairs

    def _mapping(self, tree: Tree, kind: Any, key: KeyPath) -> Any:
        if tree.is_blank:
            return {}
        if tree.pairs is None:
            example = next((name for name in getattr(kind, "model_fields", ()) if name != "format"), "name")
            where = ", indented under it" if key else ""
            remedy = f"Write lines such as '{example}: ...', with a space after the colon{where}."
            return self._refuse(key, f"{dotted(key) or 'The file'} must hold 'key: value' lines.", remedy, tree.place)
        shaped: PlainData = {}
        for typed, value in tree.pairs:
            head, tail = _split_at_a_dot(typed.text, key)
            if tail:
                value = Tree(value.place, pairs=[(Phrase(tail, typed.place), value)])
            name = self._name(Phrase(head, typed.place), kind, key)
            if name is None or (not tail and self._is_repeat((*key, name), typed.place or tree.place)):
                continue
            result = self._entry(value, kind, (*key, name))
            if result is not _SKIP:
                self.places.keys.pop((*key, name), None)  # so that it moves to the end
                self.places.keys[(*key, name)] = typed.place or tree.place
                shaped = merge(shaped, {name: result}) if name in shaped else shaped
                shaped.setdefault(name, result)
        return shaped

    def _entry(self, tree: Tree, parent: Any, key: KeyPath) -> Any:
        info = parent.model_fields[str(key[-1])] if is_model(parent) else None
        kind = info.annotation if info else get_args(parent)[1]
        if is_model(kind) or get_origin(kind) in (dict, list):
            return self._value(tree, kind, key)
        if tree.is_blank and info and not (info.is_required() or is_setting(info) or tree.cut_by_hash):
            return _SKIP
        if tree.is_blank:
            hint = 'A # starts a comment: put text that has one in quotes, like "#1".'
            remedy = hint if tree.cut_by_hash else "Give it a value, or remove the line."
            return self._refuse(key, f"The {dotted(key).removeprefix('cards.')} is empty.", remedy, tree.place)
        if tree.cut_by_hash and (key[-1] in _PRINTED_KEYS or key[0] in _PRINTED_SECTIONS):
            message = f"The text stops at {quoted(tree.text)}, because # starts a comment."
            remedy = "If the rest belongs to it, put it all in quotes. For a comment, put a space after the #."
            return self._refuse(key, message, remedy, tree.place)
        return self._plain(tree, key)

    def _is_repeat(self, key: KeyPath, place: Location) -> bool:
        first = self.seen.setdefault(key, place)
        if first is not place:
            self.problems.add(
                f"'{key[-1]}' is set twice, on line {first.line} and line {place.line}.", "Keep one of them.", place
            )
        return first is not place

    def _name(self, typed: Phrase, kind: Any, key: KeyPath) -> str | None:
        if not is_model(kind):
            return _free_name(typed.text, key)
        wanted = folded(typed.text)
        if not key and wanted == "cards" and "card" in kind.model_fields:
            remedy = "Name it in a layout: decks: [standard, this-file.yaml]."
            self._refuse(key, "This looks like a deck, where a layout belongs.", remedy, typed.place)
            return None
        for spelling in (wanted, f"{wanted}s", wanted.removesuffix("s")):
            if spelling in _names(kind):
                return _names(kind)[spelling]
        homes = [_where(home) for home in _homes(self.root, wanted)]
        remedy = f"It belongs {', or '.join(homes)}." if homes else suggest(wanted, kind.model_fields)
        where = f"of {dotted(key)}" if key else "here"
        self._refuse(key, f"{quoted(typed)} is not a key {where}.", remedy, typed.place)
        return None


def _is_keyed_by_sentences(key: KeyPath) -> bool:
    """Tells whether dots and capitals count in the keys under this one."""
    return key[-1:] == ("captions",) or key[-2:-1] == ("translations",)


def _split_at_a_dot(typed: str, above: KeyPath) -> tuple[str, str]:
    """Splits a key such as 'cutter.kerf' into its first name and the rest."""
    if _is_keyed_by_sentences(above):
        return typed, ""
    head, _, tail = typed.partition(".")
    return head, tail


def _free_name(typed: str, above: KeyPath) -> str:
    """Settles the spelling of a key that the user makes up, such as the name of a profile."""
    if _is_keyed_by_sentences(above):
        return typed
    separator = "_" if above[-1] in ("text", "names") else "-"
    return separator.join(typed.lower().replace("_", " ").replace("-", " ").split())


def _where(home: str) -> str:
    return f"under '{home.split('.')[-2]}:' ({home})" if "." in home else "at the top, not indented"
