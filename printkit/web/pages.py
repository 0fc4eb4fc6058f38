"""Filling in the templates. A page holds its styles, font and scripts, so that it opens from disk."""

import base64

from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from jinja2.runtime import Context

from printkit import resources
from printkit.kit.timing import duration, roughly
from printkit.text import ENGLISH, Language, Text, joined, measured, said


@pass_context
def _in_the_pages_language(context: Context, value: object) -> object:
    return context["language"].render(value) if isinstance(value, Text) else value


def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(resources.TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        finalize=_in_the_pages_language,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    font = base64.b64encode((resources.FONTS / "Play-Bold.ttf").read_bytes()).decode()
    environment.globals |= {
        "font": font,
        "stamp": resources.STAMP,
        "said": said,
        "joined": joined,
        "measured": measured,
        "duration": duration,
        "roughly": roughly,
    }
    return environment


def web_page(name: str, language: Language, /, **values: object) -> bytes:
    """Fills in a template. Every text that it shows comes out in this language."""
    script_words = {key: language.render(said(key)) for key in ENGLISH.words if key.startswith("script_")}
    template = _environment().get_template(f"{name}.html")
    return template.render(values, language=language, script_words=script_words).encode()
