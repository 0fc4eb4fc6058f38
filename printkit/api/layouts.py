"""This module lists the built-in layouts."""

from printkit import resources


def list_layouts() -> dict[str, str]:
    """Lists the built-in layouts, each with the first line of its file."""
    names = sorted(resources.names_in(resources.LAYOUTS), key=lambda name: name != "default")
    return {
        name: (resources.LAYOUTS / f"{name}.yaml").read_text("utf-8").partition("\n")[0].lstrip("# ") for name in names
    }
