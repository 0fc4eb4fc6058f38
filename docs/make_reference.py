"""Writes the reference pages for the commands, the settings and the API from the code. Run it with `make reference`."""

import ast
import inspect
import re
from pathlib import Path

import typer.main

import printkit
from printkit import limits, resources
from printkit.api.layouts import declared_settings
from printkit.box.loader import load_project
from printkit.cli.kits import app
from printkit.cli.terminal import AUDIENCES

FOLDER = Path(__file__).resolve().parent / "reference"
NOTICE = "<!-- `make reference` writes this page from the code. -->"


def as_text(text):
    return re.sub(r"([|<*])", r"\\\1", text)


def table(header, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def commands_under(name, command):
    if hasattr(command, "commands"):
        for own_name, each in command.commands.items():
            yield from commands_under(f"{name} {own_name}", each)
        return
    shown = [each for each in command.params if not each.hidden]
    arguments = [each.metavar for each in shown if each.param_type_name == "argument"]
    yield f"### {name}\n\n`{' '.join(['printkit', name, *arguments])}`\n\n{as_text(inspect.cleandoc(command.help))}"
    rows = []
    for each in shown:
        names = ", ".join(each.opts) if each.param_type_name == "option" else ""
        typed = f"{names} {each.metavar or ''}".strip().replace("|", r"\|")
        has_default = each.default not in (None, False) and "[default" not in (each.help or "")
        notes = [each.help, f"[default: {each.default}]" * has_default, "[required]" * each.required]
        rows.append((f"`{typed}`", as_text(" ".join(filter(None, notes)))))
    if rows:
        yield table(("Give", "Meaning"), rows)


def commands():
    root = typer.main.get_command(app)
    yield f"# Commands\n\n{inspect.cleandoc(root.epilog)}"
    for audience, names in AUDIENCES.items():
        yield f"## {audience}"
        for name in names:
            yield from commands_under(name, root.commands[name])


def settings():
    yield "# Settings\n\n[Layouts](layouts.md) says how to write these. `--set KEY=VALUE` changes one for one build."
    yield "## Built-in layouts"
    yield table(("Name", "What it is"), ((f"`{name}`", about) for name, about in printkit.list_layouts().items()))
    for section, about, declared in declared_settings():
        yield f"## {section or 'General'}\n\n{about}".strip()
        rows = (
            (f"`{section}.{name}`".replace("`.", "`"), f"`{value}`", as_text(text)) for name, value, text in declared
        )
        yield table(("Key", "Default", "Meaning"), rows)
    yield from machines()
    yield "## Limits\n\nprintkit refuses input that passes one of these."
    bounds = re.findall(r"(?m)^(\w+) = .*?# (.*)", inspect.getsource(limits))
    yield table(("At most", "Of"), ((f"{getattr(limits, name):,}", what) for name, what in bounds))


def machines():
    layout = load_project().layout
    file = (resources.PRESETS / "profiles.yaml").read_text("utf-8")
    notes = dict(re.findall(r"(?m)^  ([\w-]+):  # (.*)", file))
    yield "## Cutter profiles\n\n" + "\n".join(re.findall(r"(?m)^#(?: |$)(.*)", file))
    rows = (
        (f"`{name}`", ", ".join(each.formats), "{:g} × {:g} mm".format(*each.bed), each.registration, notes[name])
        for name, each in layout.profiles.items()
    )
    yield table(("Profile", "Formats", "Bed", "Registration", "Notes"), rows)
    yield "## Materials\n\nAdd your own under `materials`. layouts/presets/materials.yaml shows the keys."
    rows = (
        (f"`{name}`", f"{each.thickness:g} mm", f"{each.kerf:g} mm", each.never_laser)
        for name, each in layout.materials.items()
    )
    yield table(("Material", "Thickness", "Kerf", "A laser must never cut it, since"), rows)


def signature_of(name, function):
    """Returns it without annotations, which name internal types."""
    shown = [each.replace(annotation=each.empty) for each in inspect.signature(function).parameters.values()]
    return re.sub(r"<function .*? at \w+>", "...", f"`{name}{inspect.Signature(shown)}`")


def fields_of(kind):
    """Yields each field with the comment beside it."""
    source = inspect.getsource(kind)
    for node in ast.parse(source).body[0].body:
        if isinstance(node, ast.AnnAssign) and not node.target.id.startswith("_"):
            comment = source.splitlines()[node.end_lineno - 1].partition("  # ")[2]
            yield f"`{node.target.id}`", f"`{ast.unparse(node.annotation)}`".replace("|", r"\|"), as_text(comment)


def api():
    yield "# Python API\n\n" + re.sub(r"(?m)(?:^(?:    .*)?\n){3,}", as_python, inspect.getdoc(printkit))
    for name in sorted(printkit.__all__, key=lambda name: (name[0].isupper(), name)):
        thing = getattr(printkit, name)
        if not callable(thing):
            continue
        yield f"## {name}"
        if inspect.isfunction(thing) or name.endswith("Server"):
            yield signature_of(name, thing)
        if about := ast.get_docstring(ast.parse(inspect.getsource(thing)).body[0]):
            yield about
        if inspect.isclass(thing) and (fields := list(fields_of(thing))):
            yield table(("Field", "Type", "Note"), fields)


def as_python(indented):
    return f"\n```python\n{inspect.cleandoc(indented[0])}\n```\n\n"


def pages():
    return {FOLDER / f"{page.__name__}.md": "\n\n".join([NOTICE, *page()]) + "\n" for page in (commands, settings, api)}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
