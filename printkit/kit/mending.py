"""--only: the rest of a kit is carried over, if it still fits the parts that are made again."""

from collections.abc import Collection, Sequence

from printkit.box.kits import Kit
from printkit.box.manifest import Scope
from printkit.box.plan import Plan
from printkit.box.project import Project
from printkit.config.layout import Layout
from printkit.errors import InputError, refuse
from printkit.game.cards import Catalog
from printkit.kit.writing import Contents, assembly_of, picture_of, reading_copy_of
from printkit.parts import DECKS, Part, all_parts, parts_of


def keep_the_rest(
    kit: Kit, plan: Plan, layout: Layout, left_out: Collection[str], contents: Contents
) -> dict[str, str]:
    """Adds the kept files to `contents`, and returns the checksums that they were built with.

    `layout` is the new one, as the manifest will record it.
    """
    old = kit.manifest
    project = plan.project
    rebuilt = {part.name for part in parts_of(project)} - {*left_out}
    files = [file for file, each in old.documents.items() if each.job in all_parts() and each.job not in rebuilt]
    made_with = {old.documents[file].job: old.settings_of(file) for file in files}
    if files:
        _check_matches(kit, project, [all_parts()[name] for name in made_with])
        _check_room(project.layout, plan.owned, made_with, {each.job for each in contents.documents.values()})
    now = layout.as_recorded()
    for file in files:
        settings = {name: value for name, value in old.settings_of(file).as_recorded().items() if value != now[name]}
        contents.documents[file] = old.documents[file].model_copy(update={"settings": settings or None})
    contents.parts += [each for each in (*old.parts, *old.answer_tables) if each.file in files]
    contents.puzzles += [puzzle for puzzle in old.puzzles if puzzle.file in files]
    contents.trims += [each for each in old.print_then_cut or () if each.print in files]
    fonts = [each.fonts.file(role) for each in made_with.values() for role in each.fonts.by_role]
    wanted = (
        *files,
        *(picture_of(file, old.documents[file].role) for file in files),
        *map(reading_copy_of, files),
        *map(assembly_of, made_with),
        *fonts,
    )
    kept = [name for name in dict.fromkeys(wanted) if name in old.checksums and name not in contents.files]
    contents.files |= {name: kit.needed(name) for name in kept}
    return {name: old.checksums[name] for name in kept}


def _misfit(reason: str, parts: Sequence[Part]) -> InputError:
    options = " ".join(f"--only {part.names[0]}" for part in parts)
    return refuse(
        f"The parts would no longer fit together: {reason}.", f"Rebuild these too ({options}), or build without --only."
    )


def _check_matches(kit: Kit, project: Project, kept: Sequence[Part]) -> None:
    old = kit.manifest

    def has_changed(name: str) -> bool:
        if name == DECKS:
            return old.catalog.meanings != project.catalog.meanings
        return old.layout.value_of(name) != project.layout.value_of(name)

    if (old.scope is Scope.BOX) != project.stands_alone:
        raise _misfit("expansion_of changed since the kit was built", kept)
    if changed := [name for name in dict.fromkeys(n for part in kept for n in part.must_match) if has_changed(name)]:
        names = ", ".join("the decks' rules or numbers" if name == DECKS else name for name in changed)
        stale = [part for part in kept if set(part.must_match) & set(changed)]
        raise _misfit(f"{names} changed since the kit was built", stale)


def _check_room(layout: Layout, owned: Catalog, made_with: dict[str, Layout], written: Collection[str]) -> None:
    """Checks that each container has room for its cards. A part counts as it was made, or as this build makes it."""
    parts = all_parts()
    makers = {measure: part for part in parts.values() for measure in part.makes}
    for holder in (parts[name] for name in (*made_with, *sorted(written))):
        for measure, room_in in holder.room_for.items():
            maker = makers[measure]
            if holder.name not in made_with and maker.name not in made_with:
                continue
            room = room_in(made_with.get(holder.name, layout), owned)
            needed = measure.of(made_with.get(maker.name, layout))
            if not room.least - 1e-6 <= needed <= room.most + 1e-6:
                made_for = room.most if needed > room.most else room.least
                title = holder.guide.title.english.lower()
                reason = f"{measure.name} would take {needed:.3g} mm, and the {title} is made for {made_for:.3g} mm"
                raise _misfit(reason, [part for part in (holder, maker) if part.name in made_with])
