"""What to print or cut, on what, and how to put it together."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from printkit.layout.manifest import Manifest
from printkit.sheets.paper import Paper

_OPAQUE = "opaque card, 250 g/m² or more"
_CARD = "card, 160 g/m² or more"
_PLAIN = "plain paper"


@dataclass(frozen=True)
class Guide:
    title: str
    stock: str
    about: str
    after_printing: str
    after_cutting: str = ""


GUIDES = {
    "start-here": Guide(
        "Start here",
        _OPAQUE,
        "One sheet that tests your printer, your cutting and your card stock before you spend the rest.",
        "Cut out the proof card and, if you have no cutter, the punch cards. Follow the steps on the sheet.",
        "Stack these on the printed proof card. Each stack must show its own code, whole.",
    ),
    "punch": Guide(
        "Punch cards",
        _OPAQUE,
        "Make them one way or the other: with a craft knife from the PDF, or on a cutter.",
        "Cut the white openings first, with a knife and a steel rule, then the outline with its clipped corner.",
        "Holes are cut before outlines. Push out every loose piece.",
    ),
    "verification": Guide(
        "Verification cards",
        _OPAQUE,
        "The truth tables. Try not to study the grids, and keep the cards in order, numbers up.",
        "Cut from the grid side, along the gray lines. Those edges are what the punch cards line up with.",
    ),
    "criteria": Guide(
        "Criteria cards",
        _CARD,
        "What each verifier may be testing.",
        "Cut along the gray lines, and sleeve them if you like.",
    ),
    "booklet": Guide(
        "Puzzle booklet",
        _PLAIN,
        "Puzzles from easy to hard, with a table to check a guess.",
        "Staple it at the corner.",
    ),
    "note-sheet": Guide(
        "Note sheets", _PLAIN, "One for each player and game.", "Cut, stack, and staple or glue along the top strip."
    ),
    "machine-tile": Guide(
        "Machine tile",
        _CARD,
        "The middle of the table. Print it or cut it.",
        "Cut out the hexagon. Glue it to cardboard for weight.",
        "Engrave and score, then cut.",
    ),
    "player-aid": Guide(
        "Player aids", _CARD, "A screen for each player.", "Cut, and fold the two wings toward you on the dashed lines."
    ),
    "letter-marker": Guide(
        "Letter markers",
        _CARD,
        "They stand on the Verification cards in play, so that nobody has to write on a card.",
        "Cut, fold each into a tent with the letters outside, and glue the tab under the base.",
    ),
    "tray": Guide(
        "Tray",
        _CARD,
        "Optional. Holds the punch cards by value, 1 in front.",
        "Cut on the solid lines. Fold up the walls, printed side out, "
        "and glue the tabs. Fold each divider's ends back and glue it in.",
        "Lay one side down, stand the floor and the six walls in its slots, "
        "and press the other side on. The numbers face out, with 1 at the front.",
    ),
    "cradle": Guide(
        "Cradle",
        _CARD,
        "Optional. Drop the punch cards in face down and the Verification card on top, "
        "grid down. Hold them, turn it all over, and read through the window.",
        "Cut out the window. Score exactly on the dashed lines, fold up the walls, and glue the tabs on the outside.",
        "Press the four walls into the floor's slots, with a little glue if they are loose.",
    ),
    "card-box": Guide(
        "Card box",
        _CARD,
        "Optional. Keeps the Verification cards in order.",
        "Cut on the solid lines. Fold up the walls, printed side out, "
        "and glue the tabs. Stand each divider in front of its cards.",
    ),
}


@dataclass(frozen=True)
class CutTotal:
    job: str
    material: str
    sheets: int
    bed: tuple[float, float]
    cut_length: float  # in millimeters
    used: float  # the share of the sheets that ends up in parts

    def __str__(self) -> str:
        sheets = f"{counted(self.sheets, 'sheet')} of {self.material}, {self.bed[0]:g} × {self.bed[1]:g} mm"
        return f"{sheets}; {self.cut_length / 1000:.1f} m of cuts; {self.used:.0%} of the material used"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def cut_totals(manifest: Manifest) -> tuple[CutTotal, ...]:
    sheets = {PurePosixPath(file).stem: document for file, document in manifest.documents.items() if document.material}
    totals = []
    for job in dict.fromkeys(document.job for document in sheets.values()):
        own = [document for document in sheets.values() if document.job == job]
        length, used = sum(each.cut_length or 0 for each in own), sum(each.used or 0 for each in own) / len(own)
        totals.append(CutTotal(job, own[0].material or "", len(own), own[0].pages[0].size, length, used))
    return tuple(totals)


def printing_steps(manifest: Manifest, file: str) -> list[str]:
    document, printer = manifest.documents[file], manifest.settings_of(file).printer
    guide, edge = GUIDES[document.job], printer.flip.replace("-", " ")
    has_backs = any(part.side for part in manifest.parts if part.file == file)
    sheets = len(document.pages) // (2 if has_backs and printer.sides == "duplex" else 1)
    stock = "opaque card, 160 g/m² or more" if has_backs and printer.sides == "fold" else guide.stock
    paper = (
        Paper(*document.pages[0].size, printer).name
        if printer.arrange == "sheets" or document.job == "booklet"
        else "one part to a page"
    )
    steps = [f"Print once, at 100%: {counted(sheets, 'sheet')} ({paper}) of {stock}."]
    if file.endswith("-backs.pdf"):
        steps = [
            f"Turn the printed fronts over on the {edge}, "
            "and print this on them. Sheet numbers must match on both sides."
        ]
    elif document.backs:
        return [*steps, "Keep the sheets in order for the backs."]
    elif has_backs and printer.sides == "duplex":
        steps.append(f"Print on both sides, flipped on the {edge}.")
    elif has_backs:
        steps[0] += " One side only."
        return [
            *steps,
            guide.after_printing,
            "Fold each card exactly on its dashed line, print outward, and glue it shut.",
        ]
    if has_backs and printer.sides != "fold":
        steps.append("Hold a sheet to the light: the dot must lie at the ring.")
    return [*steps, guide.after_printing]
