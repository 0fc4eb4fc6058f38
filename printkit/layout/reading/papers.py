"""This module has the named sizes of paper, upright, and the room that every page keeps free, in millimeters."""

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


def title_of(paper: str | tuple[float, float]) -> str:
    """Returns the name by which a page calls its paper."""
    if isinstance(paper, str):
        return _TITLES[paper]
    named = (title for title, size in _BY_TITLE.items() if sorted(size) == sorted(paper))
    return next(named, f"{paper[0]:.4g} × {paper[1]:.4g} mm")
