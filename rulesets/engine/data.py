"""Items, cards and foes are data, in TOML files beside their ruleset."""

import tomllib
from pathlib import Path
from typing import Any


def read_data(beside: str, name: str) -> dict[str, Any]:
    """Call as `read_data(__file__, "foes.toml")`."""
    return tomllib.loads(Path(beside).with_name(name).read_text(encoding="utf-8"))
