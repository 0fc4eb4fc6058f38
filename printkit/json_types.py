"""The one untyped shape: JSON that is handed to other programs."""

from typing import Any

JsonObject = dict[str, Any]
