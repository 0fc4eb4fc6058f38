"""The box that a user names, and taking an addition out of it."""

import os
from dataclasses import replace
from pathlib import Path

from printkit.box.boxes import Box, KitName, additions_in, box_in_folder, free_name, path_of_box, path_of_kit
from printkit.box.kits import Kit, read_manifest
from printkit.box.loader import load_cards
from printkit.box.manifest import ADDITIONS
from printkit.box.project import Project
from printkit.box.recipes import is_a_key_or_a_line, plan_from, recipes_for
from printkit.config.trees import Overrides
from printkit.decks.reading import DeckSource
from printkit.errors import quoted, refuse
from printkit.text import Listener, Progress, silent, telling
from printkit.verify.report import ProofError

# What draws is imported only where it is needed, since the puzzle commands open boxes too.


def is_printed_on_paper(name: object) -> bool:
    """Tells whether a name is a key or a booklet's line. A file of that name comes first."""
    return isinstance(name, str | Path) and is_a_key_or_a_line(str(name)) and not os.path.lexists(name)


def open_box(name: KitName, progress: Progress = silent) -> Box:
    from printkit.kit.saving import settled_box

    return remade_box(str(name), progress=progress) if is_printed_on_paper(name) else settled_box(name)


def open_cards(source: DeckSource) -> Box | Project:
    """Opens a box, a layout, or a deck to put beside the standard one."""
    return remade_box(str(source)) if is_printed_on_paper(source) else load_cards(source)


def remade_box(typed: str, changes: Overrides = (), progress: Progress = silent) -> Box:
    """Makes the box that a key or a booklet's line stands for, in memory."""
    from printkit.kit.checks import check_layout
    from printkit.parts import parts_of
    from printkit.pipeline import make, seal

    kits: list[Kit] = []
    for recipe in recipes_for(typed):
        plan = plan_from(recipe, Box.of(kits), changes, progress)
        check_layout(plan.project)
        wish = "-".join(recipe.decks) or recipe.scope.value
        name = free_name(wish, {kit.name for kit in kits}) if kits else ""
        made = make(plan, parts_of(plan.project), progress)
        kits.append(replace(seal(made, Path(plan.project.layout.key), name), is_remade=True))
    return Box.of(kits)


def remove_addition(name: str | Path, *, kit: KitName = None, progress: Listener = silent) -> Path | None:
    """Takes an addition out of its box, and returns the zip in which the box is kept as it was, if anything left it."""
    from printkit.kit.saving import KitFolder
    from printkit.pipeline import boxed, save_box

    typed = path_of_kit(name)
    is_its_folder = kit is None and typed.parent.name == ADDITIONS
    folder = KitFolder(path_of_box(typed.parent.parent if is_its_folder else kit))
    with folder.settled():
        if is_printed_on_paper(kit) or folder.path.is_file():
            raise refuse(
                f"{folder.path} is not a folder, and printkit never changes it.", "Name the box's folder with --kit."
            )
        listed = read_manifest(folder.path).additions
    with folder.locked():
        names = dict.fromkeys((*listed, *additions_in(folder.path)))
        if typed.name not in names:
            remedy = f"It has: {', '.join(names)}." if names else "It has none."
            raise refuse(f"The box has no addition {quoted(typed.name)}.", remedy)
        box = box_in_folder(folder.path, without=[typed.name])
        try:
            save_box(boxed(box.own_kits, new=[]), folder, verify=True, progress=telling(progress))
        except ProofError as error:
            message = f"Without {typed.name}, the box would fail its proof: {error.report.failures[0]}"
            raise refuse(message, "If a later addition needs its cards, take that one out first.") from None
    return folder.old_box
