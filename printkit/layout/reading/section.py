"""This module says how a setting is declared: with its type, its default and its description in one place."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.fields import FieldInfo

from printkit import limits
from printkit.layout.reading import values
from printkit.layout.reading.values import POINT, length, or_auto, pair, whole
from printkit.resources import FORMAT

Auto = Literal["auto"]
Length = Annotated[float, length()]
Detail = Annotated[float, length(0, 50)]
Weight = Annotated[float, length(0.2 * POINT, 3)]  # print shops want lines of 0.2 pt or more
TypeSize = Annotated[float, length(6 * POINT - 1e-6, 40)]
AutoLength = Annotated[float | Auto, or_auto(length())]
Dimensions = Annotated[tuple[float, float], pair()]
Flag = Annotated[bool, values.FLAG]
Color = Annotated[str, values.COLOR]
Wording = Annotated[str, values.TEXT]
Paragraphs = Annotated[str, values.PARAGRAPHS]
Copies = Annotated[int, whole(0, limits.COPIES)]
Seed = Annotated[int, whole(0, 2**63)]
FormatVersion = Annotated[int, whole(FORMAT, FORMAT)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def setting(default: object, description: str = "") -> Any:
    """Declares a setting. `default` is written as a user would type it, and older manifests get it too."""
    return Field(default, description=description or None, validate_default=True)


def section(description: str = "") -> Any:
    return Field(default_factory=dict, description=description or None, validate_default=True)


def is_setting(field: FieldInfo) -> bool:
    return bool(field.validate_default)
