"""A mark that changes with the site's scripts, styles and templates."""

import hashlib
from functools import cache
from pathlib import Path

from django.template import engines

import rulesets
import sheets


@cache
def release() -> str:
    folders = [*sheets.__path__, *rulesets.__path__, *engines["django"].template_dirs]
    digest = hashlib.sha256()
    for folder in folders:
        for path in sorted(Path(folder).rglob("*")):
            if path.suffix in (".js", ".css", ".html"):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
