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
from printkit.output.files import colors_of
from printkit.output.handwork import is_duplex

SettingsOf = Callable[[str], Layout]
_COLOR_NAMES = {
    "#000000": "black",
    "#0000ff": "blue",
    "#ff0000": "red",
    "#800000": "dark red",
    "#00e000": "green",
    "#ff00ff": "magenta",
}
_NEAR_ENOUGH = 0.3  # for a color to go by another's name
FILM_STEPS = (
    Step(
        "Buy the film for your printer. A laser printer needs laser or copier film: inkjet film melts inside it. "
        "An inkjet needs inkjet film, printed on its rough side and left to dry."
    ),
    Step(
        "For film, choose the printer's setting for transparencies and its darkest quality, and never “Mirror”. "
        "printkit has not been tried on real film, so first see that one card's black hides a mark."
    ),
)
CUTTING_FILM = "Cut the film along the edge of the black, and along the clear line between cards. Leave the windows."


def printer_steps(documents: Mapping[str, Document], settings_of: SettingsOf) -> Iterator[Step]:
    """Yields what to know and to try before any card goes through the printer."""
    printed = {file: each for file, each in documents.items() if each.role.is_printed}
    if not printed:
        return
    yield Step(
        "Choose “Actual size” or “100%”, never “Fit”. A page that is 3% off gives wrong answers without looking wrong, "
        "so measure the ruler on the first sheet of every PDF. If it is off even at 100%, run printkit setup "
        "in this folder, and give the length there.",
        (STEEL_RULE,),
    )
    if any(each.is_film for each in printed.values()):
        yield from FILM_STEPS
    for file, document in printed.items():
        if document.backs or is_duplex(document, settings_of(file)):
            yield _trial_of_the_flip(PurePosixPath(file).name, document, settings_of(file))
            return


def _trial_of_the_flip(name: str, document: Document, layout: Layout) -> Step:
    edge = layout.printer.flip.replace("-", " ")
    trial = f"print pages 1 and 2 of {name} on both sides of one sheet, flipped on the {edge}"
    order = ""
    if document.backs:
        backs = PurePosixPath(document.backs).name
        trial = f"print {name}, turn the stack over on the {edge}, and print {backs} on it"
        order = (
            " The sheet numbers must match on both sides. If not, run printkit setup in this folder, and say so there."
        )
    return Step(
        f"Try the flip on plain paper first: {trial}. Against a light, the dot must lie at the ring. "
        f"If not, flip on the other edge from now on.{order}",
        ("plain paper for a trial",),
    )


def cutter_steps(documents: Iterable[Document], layout: Layout) -> Iterator[Step]:
    """Yields what the colors of some cut files mean, and what the profile advises."""
    if layout.is_3d:
        yield from _slicer_steps(layout)
        return
    profile = layout.profile
    held = {Role(layer) for document in documents for layer in document.holds}
    is_blade = profile.tool == "blade"
    if Role.TARGET in held:
        yield Step(f"The two {_color(profile, Role.TARGET)} rings of a file are targets. Turn their output off.")
    if Role.ENGRAVE in held and is_blade:
        yield Step(f"Have the {_color(profile, Role.ENGRAVE)} shapes drawn with a pen.", ("a pen for the cutter",))
    elif Role.ENGRAVE in held:
        yield Step(f"Have the {_color(profile, Role.ENGRAVE)} shapes filled and engraved.")
    if Role.SCORE in held:
        needs = ("a scoring tool for the cutter",) if is_blade else ()
        yield Step(f"Have the {_color(profile, Role.SCORE)} lines scored, not cut through.", needs)
    outlines = _color(profile, Role.OUTLINE)
    if profile.holes == profile.outlines or profile.paths == "compound":
        cuts = f"Have the {outlines} lines cut, openings before outlines."
    else:
        cuts = f"Have the {_color(profile, Role.HOLE)} openings cut, and the {outlines} outlines last."
    yield Step(cuts, () if registration_of(layout).is_a_service else ("your cutter",))
    yield Step(profile.advice)


def _slicer_steps(layout: Layout) -> Iterator[Step]:
    cutter = layout.cutter
    yield Step(
        f"Open each plate in your slicer. Set every layer to {cutter.layer:g} mm, the first too, "
        f"for a nozzle of {cutter.nozzle:g} mm, and the infill to 100%.",
        ("your 3D printer",),
    )
    if spread := layout.punch_stock.kerf / 2:
        yield Step(
            f"Set elephant-foot compensation to 0. The first layer is already drawn {spread:g} mm in from each edge."
        )
    yield Step("Use dark, opaque filament for punch cards: marks show through thin plastic of a light color.")
    yield Step(layout.profile.advice)


def _color(profile: Profile, role: Role) -> str:
    color = colors_of(profile)[role]
    nearest = min(_COLOR_NAMES, key=lambda known: distance(known, color))
    return _COLOR_NAMES[nearest] if distance(nearest, color) < _NEAR_ENOUGH else color
