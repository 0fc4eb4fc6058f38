"""Gluing the game's box together from its sheets, and packing into it all that its owner has."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import NamedTuple

import shapely

from printkit.box.manifest import PartEntry
from printkit.game.labels import Kind
from printkit.verify.containers import Loads
from printkit.verify.kit_files import KitFiles
from printkit.verify.plates import read_plate

_EDGE = 0.003
_GLUED_OVERLAP = 10.0  # of two sheets of one net
_LEAST_OVERLAP = 5.0  # of a lid and its box
_MOST_PLAY = 3.0
_PLAIN_SHEET = 0.1
_SCREEN_PANELS = 3
_NETS = ("base", "lid", "net", "criteria-net")
_CARDS = (Kind.VERIFICATION, Kind.CRITERIA, Kind.PROOF, Kind.PUNCH, "letter-marker")
_REMEDY = "Build it again, with --only card-box."


class Block(NamedTuple):
    """A thing as it stands in the box, or the space inside that."""

    width: float
    depth: float
    height: float

    @property
    def lying(self) -> "Block":
        return Block(self.width, self.height, self.depth)

    def __str__(self) -> str:
        return f"{self.width:.1f} × {self.depth:.1f} × {self.height:.1f} mm"


def _in_a_row(blocks: Iterable[Block]) -> Block:
    widths, depths, heights = zip(Block(0, 0, 0), *blocks)
    return Block(max(widths), sum(depths), max(heights))


def _around(blocks: Iterable[Block]) -> Block:
    return Block(*map(max, zip(Block(0, 0, 0), *blocks)))


# The box


def _folded(kit: KitFiles, parts: Sequence[PartEntry]) -> Block | None:
    """Measures a net between the middles of its folds. It is on one sheet, on two side by side, or on four."""
    sheets = []
    for part in parts:
        if (plate := read_plate(kit, part, f"{part.kind} {part.piece}", 0)) is None:
            return None
        left, top, right, bottom = plate.outline.bounds
        # A wall is as long as the floor, and reaches the sheet's edge between two notches.
        ends = (shapely.box(x - 0.3, top, x + 0.3, bottom) for x in (left, right))
        sides = (shapely.box(left, y - _EDGE, right, y + _EDGE) for y in (top, bottom))
        _, near, _, far = min((plate.outline.intersection(end).bounds for end in ends), key=lambda b: b[3] - b[1])
        width = min(b[2] - b[0] for b in (plate.outline.intersection(side).bounds for side in sides))
        sheets.append(Block(width, far - near, max(near - top, bottom - far)))
    if len(sheets) not in (1, 2, 4) or math.dist(_around(sheets), map(min, zip(*sheets))) > 0.5:
        kit.report.fail(
            f"the sheets of its {parts[0].piece} don't go together.", kit.prefix + parts[0].file, parts[0].kind
        )
        return None
    width, depth, height = sheets[0]
    across = 2 * width - _GLUED_OVERLAP if len(sheets) > 1 else width
    return Block(across, 2 * depth - _GLUED_OVERLAP if len(sheets) > 2 else depth, height)


def _closed_boxes(kit: KitFiles, paper: float) -> list[Block]:
    """Returns the space in each box, as high as its lid can stand over it."""
    nets: dict[object, list[PartEntry]] = {}
    for part in (each for each in kit.parts(Kind.CARD_BOX) if each.piece in _NETS):
        nets.setdefault((part.piece, part.number) if part.number else part, []).append(part)
    spaces: list[Block] = []
    for parts in nets.values():
        net = _folded(kit, parts)
        if net is None:
            return []
        if parts[0].piece != "lid":
            box = net
            spaces.append(Block(net.width - paper, net.depth - paper, math.inf))
        elif all(0 < lid - own - 2 * paper <= _MOST_PLAY + 2 * paper for lid, own in zip(net[:2], box[:2])):
            spaces[-1] = spaces[-1]._replace(height=box.height + net.height - _LEAST_OVERLAP)
        else:
            kit.report.fail(f"its lid of {net} doesn't fit its {box}.", kit.prefix + parts[0].file, Kind.CARD_BOX)
    return spaces


# What goes into it


def _thickness(kit: KitFiles, part: PartEntry) -> float:
    document = kit.manifest.documents[part.file]
    layout = kit.manifest.settings_of(part.file)
    if document.is_film or part.kind == "note-sheet":
        return _PLAIN_SHEET
    is_folded = layout.printer.sides == "fold" and part.side == "grid"
    return document.thickness or layout.card_box.paper * (2 if is_folded else 1)


def _pile(kits: Sequence[KitFiles], kind: str) -> Block:
    """Stands the pieces of a kind in a row. Of those that come in several forms, it takes the bulkiest."""
    piles = []
    for kit in kits:
        forms = defaultdict(list)
        for part in kit.manifest.parts:
            if part.kind == kind and part.side != "back":
                width, height = kit.frame_of(part).size
                path = PurePath(part.file)
                forms[path.parent, path.suffix].append(Block(width, _thickness(kit, part), height))
        piles.append(_around(map(_in_a_row, forms.values())))
    return _in_a_row(piles)


def _containers(loads: Loads, kind: Kind) -> Block:
    """Stands a cradle on its edge, and lays a tray on its back with the punch cards in it."""
    forms = []
    for kit in loads.owned:
        boards = [part for part in kit.parts(kind) if part.pose]
        nets = [part for part in kit.parts(kind) if part.piece in ("net", "pocket") and kit.is_printed(part.file)]
        if boards:
            forms.append(_assembled(kit, boards, loads.card[1] if kind is Kind.TRAY else 0))
        if nets and (net := _folded(kit, nets[:1])):
            legs = [kit.frame_of(part).size[1] for part in kit.parts(kind) if part.piece == "leg"]
            tall = max(loads.card[1] - net.height, 0) if kind is Kind.TRAY else 0
            forms.append(Block(net.width, net.depth * len(nets), max([net.height, *legs]) + tall))
    return _around(forms).lying


def _assembled(kit: KitFiles, boards: Sequence[PartEntry], card_height: float) -> Block:
    """Returns the bounds of some boards, and of cards that stand on the highest of their floors."""
    ends: dict[str, list[float]] = {axis: [] for axis in "xyz"}
    for part in boards:
        assert part.pose
        extents = dict(zip(part.pose.axes, kit.frame_of(part).size))
        for axis, origin in zip("xyz", part.pose.origin):
            ends[axis] += [origin, origin + extents.get(axis, _thickness(kit, part))]
        if part.pose.axes == "xy":
            ends["z"].append(part.pose.origin[2] - card_height)
    return Block(*(max(each) - min(each) for each in ends.values()))


def _flat_things(kits: Sequence[KitFiles]) -> Block:
    """Piles them up, with their long sides across the box."""
    screens = _pile(kits, "player-aid")
    piles = [
        _pile(kits, "machine-tile"),
        _pile(kits, "note-sheet"),
        Block(screens.width / 2, screens.depth * _SCREEN_PANELS, screens.height),
    ]
    for kit in kits:
        for booklet in (each for each in kit.manifest.documents.values() if each.job == "booklet"):
            short, long = sorted(booklet.pages[0].size)
            piles.append(Block(short, 2 * booklet.work.sheets * _PLAIN_SHEET, long / 2))
    return _in_a_row(Block(max(width, height), depth, min(width, height)) for width, depth, height in piles).lying


def check_boxes(kit: KitFiles, loads: Loads) -> None:
    parts = kit.parts(Kind.CARD_BOX)
    if not parts:
        return
    paper = kit.manifest.settings_of(parts[0].file).card_box.paper
    spaces = _closed_boxes(kit, paper)
    if not spaces:
        return
    # An earlier release's box is for the criteria and Verification cards alone.
    holds_all = any(part.piece == "base" for part in parts)
    kinds: tuple[str, ...] = _CARDS if holds_all else _CARDS[:2]
    if holds_all and any(each.parts(Kind.TRAY) for each in loads.owned):
        kinds = tuple(kind for kind in kinds if kind is not Kind.PUNCH)
    dividers = [kit.frame_of(part).size for part in parts if part.piece == "divider"]
    cards = _in_a_row([*(_pile(loads.owned, kind) for kind in kinds), *(Block(x, paper, y) for x, y in dividers)])
    behind = _in_a_row(_containers(loads, kind) for kind in (Kind.TRAY, Kind.CRADLE) if holds_all)
    flat = _flat_things(loads.owned if holds_all else ())
    first, *others = spaces
    elsewhere = sum(max(each.depth, each.height if holds_all else 0) for each in others)
    cards = cards._replace(depth=max(cards.depth - elsewhere, 0))
    ways = []
    for way in (cards, cards.lying):
        below = _in_a_row((way, behind))
        ways.append(Block(max(below.width, flat.width), max(below.depth, flat.depth), below.height + flat.height))
    room = first if holds_all else _around(spaces)._replace(depth=first.depth)
    if not any(all(needed <= given for needed, given in zip(way, room)) for way in ways):
        fault = f"its space of {room} doesn't hold the cards and the other parts, which take {ways[0]}."
        kit.report.fail(f"{fault} {_REMEDY}", kit.prefix + parts[0].file, Kind.CARD_BOX)
