"""The kinds of value that a setting may have, and how a setting is declared."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal, get_args

from PIL import ImageColor
from pydantic import BaseModel, ConfigDict, Field
from pydantic.fields import FieldInfo
from pydantic_core import core_schema

from printkit import limits
from printkit.errors import closest, quoted, suggest
from printkit.resources import FORMAT
from printkit.spelling import folded, match, plain

STRIP = 6.2  # for the ruler
MARK_ROOM = 2.2  # around the parts, for the crop marks
_ISO = {
    "A": ((841, 1189), (594, 841), (420, 594), (297, 420), (210, 297), (148, 210), (105, 148)),
    "B": ((1000, 1414), (707, 1000), (500, 707), (353, 500), (250, 353), (176, 250), (125, 176)),
    "SRA": ((900, 1280), (640, 900), (450, 640), (320, 450), (225, 320)),
}
_US_INCHES = {
    "Letter": (8.5, 11), "Legal": (8.5, 14), "Tabloid": (11, 17), "Ledger": (11, 17), "Executive": (7.25, 10.5),
    "Statement": (5.5, 8.5), "Half Letter": (5.5, 8.5), "Junior Legal": (5, 8), "Folio": (8.5, 13), "Super B": (13, 19),
    "ANSI A": (8.5, 11), "ANSI B": (11, 17), "ANSI C": (17, 22), "ANSI D": (22, 34), "ANSI E": (34, 44),
    "Arch A": (9, 12), "Arch B": (12, 18), "Arch C": (18, 24), "Arch D": (24, 36), "Arch E": (36, 48),
}  # fmt: skip
_BY_TITLE = {
    f"{series}{number}": (float(width), float(height))
    for series, sizes in _ISO.items()
    for number, (width, height) in enumerate(sizes)
} | {title: (round(width * 25.4, 2), round(height * 25.4, 2)) for title, (width, height) in _US_INCHES.items()}
_TITLES = {title.lower().replace(" ", "-"): title for title in _BY_TITLE}
PAPERS = {name: _BY_TITLE[title] for name, title in _TITLES.items()}
POINT = 25.4 / 72
PARAGRAPH_BREAK = "\n\n"
_LEAST_PAPER = 60.0
_UNITS = {
    **dict.fromkeys(("", "mm", "millimeter", "millimeters"), 1.0),
    **dict.fromkeys(("cm", "centimeter", "centimeters"), 10.0),
    **dict.fromkeys(("in", "inch", "inches", '"', "''"), 25.4),
    **dict.fromkeys(("pt", "pts", "point", "points"), POINT),
}
_NUMBER = r"(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[+-]?[0-9]{1,2})?"
_LENGTH = re.compile(rf"([+-]?) *(?:(?:([0-9]+) +)?([0-9]+)/([0-9]+)|({_NUMBER})) *([^\W\d]+|\"|'')?\.?")
_FRACTIONS = {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⅛": " 1/8"}
_SCALAR = {"type": ["string", "number"]}
Auto = Literal["auto"]


# Papers


def title_of(paper: str | tuple[float, float]) -> str:
    """Returns the name by which a page calls its paper."""
    if isinstance(paper, str):
        return _TITLES[paper]
    named = (title for title, size in _BY_TITLE.items() if sorted(size) == sorted(paper))
    return next(named, f"{paper[0]:.4g} × {paper[1]:.4g} mm")


# Values


class BadValue(ValueError):
    def __init__(self, message: str, remedy: str) -> None:
        super().__init__(message)
        self.message = message
        self.remedy = remedy


class ValueKind:
    """Marks a model's field with the function that reads it, and the JSON Schema of what may be typed."""

    def __init__(self, read: Callable[[Any], Any], schema: dict[str, Any]) -> None:
        self.read = read
        self.schema = dict(schema)

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(self.read)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        return dict(self.schema)


def _word(value: object) -> str:
    if isinstance(value, list | tuple | dict):
        raise BadValue("This takes one value, not several.", "Remove the brackets, or put the text in quotes.")
    if len(str(value)) > limits.TEXT_LENGTH:
        raise BadValue(f"This is longer than the limit of {limits.TEXT_LENGTH} characters.", "Shorten it.")
    return plain(str(value)).strip()


def _decimal(text: str) -> float:
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", text):
        options = f"{text.replace(',', '')} or {text.replace(',', '.')}"
        raise BadValue(f"'{text}' could mean {options}.", "Write the one that you mean.")
    return float(text.replace(",", "."))


def parse_length(value: object, unit: str = "") -> float:
    """Reads 0.15mm, 0,15 MM or 1/4 in as millimeters. A bare number is taken in `unit`."""
    text = _word(value).lower()
    for sign, fraction in _FRACTIONS.items():
        text = text.replace(sign, fraction)
    found = _LENGTH.fullmatch(text.strip()) if len(text) < 40 else None
    if not found or (found[4] and not int(found[4])):
        raise BadValue(f"{quoted(value)} is not a length.", "Write a number with mm, cm, in or pt, such as 6.35mm.")
    unit = folded(found[6] or unit)
    if unit not in _UNITS:
        raise BadValue(
            f"{quoted(found[6] or unit)} is not a unit here.", "Use mm, cm, in or pt. A bare number is millimeters."
        )
    size = _decimal(found[5]) if found[5] else int(found[2] or 0) + int(found[3]) / int(found[4])
    if size * _UNITS[unit] > limits.LENGTH_MM:
        raise BadValue(f"{quoted(value)} is past the limit of {limits.LENGTH_MM} mm.", "Check the unit.")
    return round(size * _UNITS[unit] * (-1 if found[1] == "-" else 1), 6) + 0.0


def _bounded(value: object, least: float, most: float, unit: str = "") -> float:
    size = parse_length(value, unit)
    if not least <= size <= most:
        bound = f"at least {least:.3g}" if size < least else f"at most {most:g}"
        message = f"{quoted(value)} can't be negative." if size < 0 <= least else f"{quoted(value)} is {size:g} mm."
        raise BadValue(message, f"Write {bound} mm here. Bare numbers are millimeters.")
    return size


def length(least: float = 0, most: float = limits.LENGTH_MM) -> ValueKind:
    return ValueKind(lambda value: _bounded(value, least, most), _SCALAR)


def or_auto(kind: ValueKind) -> ValueKind:
    def read(value: object) -> Any:
        return "auto" if isinstance(value, str) and folded(value) == "auto" else kind.read(value)

    return ValueKind(read, {"anyOf": [kind.schema, {"const": "auto"}]})


def _split(value: object, counts: tuple[int, ...], example: str) -> tuple[list[object], str]:
    """Returns the parts of [a, b] or of 'a x b cm', and the unit that the second form shares."""
    unit = ""
    if isinstance(value, list | tuple):
        parts = list(value)
    else:
        text = _word(value).lower()
        parts = list(re.split(r" *(?:[×*;]|(?<!p)x|\bby\b|, |(?<=[a-z\"%]),) *", text))
        if re.search(r"[×*]|(?<!p)x|by", text) and (last := re.search(r"[a-z\"]+$", str(parts[-1]))):
            unit = last.group()
    if len(parts) not in counts:
        names = ("no", "one", "two", "three", "four")
        how_many = names[len(parts)] if len(parts) < len(names) else len(parts)
        found = "one value" if len(parts) == 1 else f"{how_many} values"
        hint = "A decimal comma splits a number inside [ ]: write 0.5, not 0,5. " if len(parts) > min(counts) else ""
        raise BadValue(
            f"This has {found} where {' or '.join(names[n] for n in counts)} belong.", f"{hint}Write it like {example}."
        )
    return parts, unit


def _list_of(item: dict[str, Any]) -> dict[str, Any]:
    return {"anyOf": [{"type": "array", "items": dict(item)}, dict(item)]}


def _pair(value: object, least: float, most: float) -> tuple[float, ...]:
    parts, unit = _split(value, (2,), "[300mm, 200mm]" if least >= 0 else "[0.5mm, -1mm]")
    return tuple(_bounded(part, least, most, unit) for part in parts)


def pair(least: float = 0.1, most: float = limits.LENGTH_MM) -> ValueKind:
    return ValueKind(lambda value: _pair(value, least, most), _list_of(_SCALAR))


def _named_or_measured(value: object, least: float) -> str | tuple[float, ...]:
    if not isinstance(value, str) or re.match(r"[\d.]", value):
        return _pair(value, least, limits.LENGTH_MM)
    typed = re.sub("^(us|din|iso)|portrait$", "", folded(_word(value)))
    if name := match(typed.removesuffix("landscape"), PAPERS):
        return PAPERS[name][::-1] if typed.endswith("landscape") else name
    guess = f"Did you mean '{near}'? " if (near := closest(typed, PAPERS, cutoff=0.75)) else ""
    remedy = f"{guess}Name an ISO A, B or SRA size or a US one, such as a4 or letter. Or write [width, height]."
    raise BadValue(f"{quoted(value)} is not a paper size.", remedy)


def _paper(value: object) -> str | tuple[float, ...]:
    paper = _named_or_measured(value, 1)
    if isinstance(paper, tuple) and max(paper) < _LEAST_PAPER:
        sides = "x".join(f"{side:g}" for side in paper)
        remedy = f"Bare numbers are millimeters. For inches write {sides}in, and for centimeters {sides}cm."
        raise BadValue(f"No card fits on {paper[0]:g} × {paper[1]:g} mm.", remedy)
    return paper


def _bed(value: object) -> tuple[float, ...]:
    bed = _named_or_measured(value, 0.1)
    return PAPERS[bed] if isinstance(bed, str) else bed


def kerf_up_to(most: float) -> ValueKind:
    def read(value: object) -> float:
        if parse_length(value) < 0:
            remedy = "It is the width of the cut. For tighter joints, set tray.fit or cradle.fit below zero."
            raise BadValue(f"{quoted(value)} can't be negative.", remedy)
        return _bounded(value, 0, most)

    return ValueKind(read, _SCALAR)


def _margins(value: object) -> tuple[float, ...]:
    parts, unit = _split(value, (1, 2, 4), "6.35mm, or [top, right, bottom, left]")
    return tuple(_bounded(part, 0, limits.LENGTH_MM, unit) for part in parts) * (4 // len(parts))


def _share(text: str) -> float:
    """Reads 99.5%, 149.3/150 or 0.995, and gives 0 for anything else."""
    found = re.fullmatch(rf"({_NUMBER})(?:(%)|/({_NUMBER}))?", text)
    if not found:
        return 0
    whole = 100 if found[2] else _decimal(found[3] or "1")
    return float(found[1].replace(",", ".")) / whole if whole else 0


def _ratio(value: object) -> float:
    ratio = _share(_word(value).lower().replace(" ", "").replace("mm", ""))
    if not 0.9 <= ratio <= 1.1:
        raise BadValue(
            f"{quoted(value)} is not a scale from 90% to 110%.",
            "Write it like 99.5%, or as measured/intended: 149.3/150.",
        )
    return round(ratio, 6)


def _scale(value: object) -> tuple[float, ...]:
    parts, _ = _split(value, (1, 2), "[99.5%, 100%]")
    return tuple(map(_ratio, parts)) * (2 // len(parts))


def _parse_whole(value: object, least: int, most: int) -> int:
    found = re.fullmatch(r"([+-]?[0-9]{1,20})(?:[.,]00?)?", _word(value))
    if not found:
        raise BadValue(f"{quoted(value)} is not a whole number.", f"Write one from {least} to {most}, in digits.")
    if not least <= int(found[1]) <= most:
        raise BadValue(f"{found[1]} is outside the limits.", f"Write a number from {least} to {most}.")
    return int(found[1])


def whole(least: int, most: int) -> ValueKind:
    return ValueKind(
        lambda value: _parse_whole(value, least, most), {"type": "integer", "minimum": least, "maximum": most}
    )


def choice(options: object, **synonyms: str) -> ValueKind:
    """Returns the kind of value that is one of `options`, which is a Literal."""
    names: list[str] = list(get_args(options))

    def read(value: object) -> str:
        found = match(_word(value), [*names, *synonyms])
        if found is None:
            raise BadValue(f"{quoted(value)} is not one of the choices.", suggest(_word(value).lower(), names))
        return synonyms.get(found, found)

    return ValueKind(read, {"enum": [str(name) for name in names]})


def several(item: ValueKind, least: int = 0, most: int = 20, split: bool = True) -> ValueKind:
    """Returns the kind of value that is a list, which may be typed without brackets."""

    def read(value: object) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple):
            value = re.split(r" *[,;] *", _word(value)) if split else [value]
        if not least <= len(value) <= most:
            wanted = str(least) if least == most else f"{least} to {most}"
            raise BadValue(f"This list has {len(value)} entries.", f"Give {wanted}.")
        return tuple(map(item.read, value))

    return ValueKind(read, _list_of(item.schema))


def text_or_keys(entry: Callable[..., object], **kinds: ValueKind) -> ValueKind:
    """Returns the kind of value that has these keys. A bare text stands for the first of them."""
    main = next(iter(kinds))

    def read(value: object) -> object:
        typed = value if isinstance(value, dict) else {main: value}
        if unknown := typed.keys() - kinds.keys():
            raise BadValue(f"{quoted(min(unknown))} is not a key here.", suggest(min(unknown), kinds))
        if main not in typed:
            raise BadValue(f"'{main}' is missing.", f"Add '{main}: ...'.")
        return entry(**{name: kinds[name].read(each) for name, each in typed.items()})

    properties = {name: kind.schema for name, kind in kinds.items()}
    keys = {"type": "object", "properties": properties, "required": [main], "additionalProperties": False}
    return ValueKind(read, {"anyOf": [kinds[main].schema, keys]})


def _flag(value: object) -> bool:
    word = folded(_word(value))
    if word not in ("true", "yes", "on", "y", "1", "false", "no", "off", "n", "0"):
        raise BadValue(f"{quoted(value)} is neither yes nor no.", "Write true or false.")
    return word in ("true", "yes", "on", "y", "1")


def _color(value: object) -> str:
    word = _word(value).lower()
    try:
        channels = ImageColor.getrgb(f"#{word}" if re.fullmatch("[0-9a-f]{6}", word) else word)
    except ValueError:
        channels = (-1, -1, -1)
    if len(channels) != 3 or not all(0 <= channel <= 255 for channel in channels):
        raise BadValue(
            f"{quoted(value)} is not a color.", 'Write it like "#1f6fb5", with the quotes, or by name: navy.'
        )
    return "#" + bytes(channels).hex()


def or_none(kind: ValueKind, nothing: object) -> ValueKind:
    def read(value: object) -> Any:
        return nothing if value == nothing or (isinstance(value, str) and folded(value) == "none") else kind.read(value)

    return ValueKind(read, {"anyOf": [kind.schema, {"const": "none"}]})


def _text(value: object) -> str:
    _word(value)
    return re.sub(r"[ \t\n]+", " ", str(value)).strip()


def _lines(value: object) -> str:
    _word(value)
    return "\n".join(_text(line) for line in str(value).split("\n") if line.strip())


def _paragraphs(value: object) -> str:
    """Parts a text at its blank lines. YAML often drops those, so with none, a line that ends a sentence ends one."""
    _word(value)
    text = str(value).strip()
    between = r"\n\s*\n" if re.search(r"\n\s*\n", text) else r"(?<=[.!?…:\"”»’)]) *\n"
    return PARAGRAPH_BREAK.join(map(_text, re.split(between, text)))


PAPER = ValueKind(_paper, {"anyOf": [{"enum": list(PAPERS)}, _list_of(_SCALAR)]})
BED = ValueKind(_bed, PAPER.schema)
MARGINS = ValueKind(_margins, _list_of(_SCALAR))
SCALE = ValueKind(_scale, _list_of(_SCALAR))
FLAG = ValueKind(_flag, {"type": "boolean"})
COLOR = ValueKind(_color, {"type": "string"})
TEXT = ValueKind(_text, _SCALAR)
LINES = ValueKind(_lines, _SCALAR)  # a text that keeps its line breaks
PARAGRAPHS = ValueKind(_paragraphs, _SCALAR)
PICTURE = ValueKind(lambda value: value if str(value).startswith("data:") else _text(value), {"type": "string"})


# Declaring a setting


Flag = Annotated[bool, FLAG]
Color = Annotated[str, COLOR]
Wording = Annotated[str, TEXT]
Paragraphs = Annotated[str, PARAGRAPHS]
Length = Annotated[float, length()]
Detail = Annotated[float, length(0, 50)]
Weight = Annotated[float, length(0.2 * POINT, 3)]  # print shops want lines of 0.2 pt or more
TypeSize = Annotated[float, length(6 * POINT - 1e-6, 40)]
AutoLength = Annotated[float | Auto, or_auto(length())]
Dimensions = Annotated[tuple[float, float], pair()]
Copies = Annotated[int, whole(0, limits.COPIES)]
Seed = Annotated[int, whole(0, 2**63)]
FormatVersion = Annotated[int, whole(FORMAT, FORMAT)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def setting(default: object, description: str = "") -> Any:
    """Declares a setting. `default` is written as a user would type it. A manifest that lacks the key gets it too."""
    return Field(default, description=description or None, validate_default=True)


def section(description: str = "") -> Any:
    return Field(default_factory=dict, description=description or None, validate_default=True)


def is_setting(field: FieldInfo) -> bool:
    return bool(field.validate_default)
