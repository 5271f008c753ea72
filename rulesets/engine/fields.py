"""Building blocks for stored facts and action parameters."""

import re
import unicodedata
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints

# Control codes break databases and PDFs; direction overrides would garble the text beside them.
# A terminal's colour code goes whole, or "[32m" would be left behind.
_UNPRINTABLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\u202a-\u202e\u2066-\u2069]"
)


class Model(BaseModel):
    """A model that refuses unknown fields, so that a misspelling is never ignored."""

    model_config = ConfigDict(extra="forbid")


class Nothing(Model):
    """For a ruleset or an action that has no state, options or parameters."""


def clean_text(text: str) -> str:
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).replace("\r\n", "\n")


def clean_line(text: str) -> str:
    return " ".join(clean_text(text).split())


def _as_line(value: Any) -> Any:
    return clean_line(value) if isinstance(value, str) else value


def _as_text(value: Any) -> Any:
    return clean_text(value).strip() if isinstance(value, str) else value


Name = Annotated[str, StringConstraints(min_length=1, max_length=80), BeforeValidator(_as_line)]
Line = Annotated[str, StringConstraints(max_length=200), BeforeValidator(_as_line)]
Text = Annotated[str, StringConstraints(max_length=2000), BeforeValidator(_as_text)]


def _as_key(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


ANY_CASE = BeforeValidator(_as_key)
"""Annotate a lower-case name with this, and "STR" reads as "str"."""
