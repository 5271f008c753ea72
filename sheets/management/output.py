"""The file that a command writes."""

import tempfile
from pathlib import Path

from django.core.management.base import CommandError


def write_file(path: Path, content: bytes) -> None:
    """Writes all of the file or none of it; a file already there survives a failure."""
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device must not be replaced, and a folder gives its own error.
            path.write_bytes(content)
            return
        target = path.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".gmtools-") as folder:
            draft = Path(folder) / "draft"
            draft.write_bytes(content)
            draft.replace(target)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
