"""Shades of #rrggbb colors."""


def lightness(color: str) -> float:
    """From 0 for black to 1 for white, as it prints in gray."""
    red, green, blue = bytes.fromhex(color[1:])
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def no_lighter_than(color: str, most: float) -> str:
    share = most / max(lightness(color), most)
    return "#" + bytes(round(channel * share) for channel in bytes.fromhex(color[1:])).hex()


def pale(color: str) -> str:
    return "#" + bytes(255 - (255 - channel) // 4 for channel in bytes.fromhex(color[1:])).hex()
