"""Fills in the templates. A page holds its styles, font and scripts, so that it opens straight from disk."""

import base64
import html
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from printkit import resources


def _escaped(value: object) -> Markup:
    """With the standard library's spelling of quotes."""
    return value if isinstance(value, Markup) else Markup(html.escape(str(value)))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(resources.TEMPLATES),
        autoescape=True,
        finalize=_escaped,
        undefined=StrictUndefined,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    font = base64.b64encode((resources.FONTS / "Play-Bold.ttf").read_bytes()).decode()
    environment.globals |= {"font": font, "stamp": resources.STAMP}
    return environment


def web_page(name: str, **values: object) -> bytes:
    return _environment().get_template(f"{name}.html").render(values).encode()
