"""This module says how to ready the printer and the cutter, from what their files hold."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import PurePosixPath

from printkit.drawing.colors import distance
from printkit.drawing.items import Role
from printkit.layout.kits.manifest import Document
from printkit.layout.registration import registration_of
from printkit.layout.settings.layout import Layout
from printkit.layout.settings.machines import Profile
from printkit.layout.steps import STEEL_RULE, Step
from printkit.messages import joined, measured, said, translatable
from printkit.output.files import colors_of
from printkit.output.handwork import is_duplex

SettingsOf = Callable[[str], Layout]
_COLOR_NAMES = {
    "#000000": said("color_black"),
    "#0000ff": said("color_blue"),
    "#ff0000": said("color_red"),
    "#800000": said("color_dark_red"),
    "#00e000": said("color_green"),
    "#ff00ff": said("color_magenta"),
}
_NEAR_ENOUGH = 0.3  # for a color to go by another's name
FILM_STEPS = (
    Step(said("step_buy_film")),
    Step(said("step_film_settings")),
)
CUTTING_FILM = said("step_cut_film")


def printer_steps(documents: Mapping[str, Document], settings_of: SettingsOf) -> Iterator[Step]:
    """Yields what to know and to try before any card goes through the printer."""
    printed = {file: each for file, each in documents.items() if each.role.is_printed}
    if not printed:
        return
    yield Step(said("step_actual_size"), (STEEL_RULE,))
    if any(each.is_film for each in printed.values()):
        yield from FILM_STEPS
    for file, document in printed.items():
        if document.backs or is_duplex(document, settings_of(file)):
            yield _trial_of_the_flip(PurePosixPath(file).name, document, settings_of(file))
            return


def flip_edge(layout: Layout) -> str:
    return said("edge_long" if layout.printer.flip == "long-edge" else "edge_short")


def _trial_of_the_flip(name: str, document: Document, layout: Layout) -> Step:
    edge = flip_edge(layout)
    sentences = [said("step_try_duplex", file=name, edge=edge), said("step_try_light")]
    if document.backs:
        trial = said("step_try_manual", file=name, edge=edge, backs=PurePosixPath(document.backs).name)
        sentences = [trial, said("step_try_light"), said("step_try_order")]
    return Step(joined(sentences), (said("tool_trial_paper"),))


def cutter_steps(documents: Iterable[Document], layout: Layout) -> Iterator[Step]:
    """Yields what the colors of some cut files mean, and what the profile advises."""
    if layout.is_3d:
        yield from _slicer_steps(layout)
        return
    profile = layout.profile
    held = {Role(layer) for document in documents for layer in document.holds}
    is_blade = profile.tool == "blade"
    if Role.TARGET in held:
        yield Step(said("machine_targets", color=_color(profile, Role.TARGET)))
    if Role.ENGRAVE in held and is_blade:
        yield Step(said("machine_draw", color=_color(profile, Role.ENGRAVE)), (said("tool_cutter_pen"),))
    elif Role.ENGRAVE in held:
        yield Step(said("machine_engrave", color=_color(profile, Role.ENGRAVE)))
    if Role.SCORE in held:
        needs = (said("tool_cutter_scoring"),) if is_blade else ()
        yield Step(said("machine_score", color=_color(profile, Role.SCORE)), needs)
    outlines = _color(profile, Role.OUTLINE)
    if profile.holes == profile.outlines or profile.paths == "compound":
        cuts = said("machine_cut", color=outlines)
    else:
        cuts = said("machine_cut_in_turn", holes=_color(profile, Role.HOLE), outlines=outlines)
    yield Step(cuts, () if registration_of(layout).is_a_service else (said("tool_cutter"),))
    yield Step(translatable(profile.advice))


def _slicer_steps(layout: Layout) -> Iterator[Step]:
    cutter = layout.cutter
    layers = said("slicer_layers", layer=measured(cutter.layer), nozzle=measured(cutter.nozzle))
    yield Step(layers, (said("tool_3d_printer"),))
    if spread := layout.punch_stock.kerf / 2:
        yield Step(said("slicer_spread", spread=measured(spread)))
    yield Step(said("slicer_filament"))
    yield Step(translatable(layout.profile.advice))


def _color(profile: Profile, role: Role) -> str:
    color = colors_of(profile)[role]
    nearest = min(_COLOR_NAMES, key=lambda known: distance(known, color))
    return _COLOR_NAMES[nearest] if distance(nearest, color) < _NEAR_ENOUGH else color
