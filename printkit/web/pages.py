"""This module fills in the templates. A page holds its styles, font and scripts, so that it opens from disk."""

import base64
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from printkit import resources


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(resources.TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    font = base64.b64encode((resources.FONTS / "Play-Bold.ttf").read_bytes()).decode()
    environment.globals |= {"font": font, "stamp": resources.STAMP}
    return environment


def web_page(name: str, **values: object) -> bytes:
    return _environment().get_template(f"{name}.html").render(values).encode()
