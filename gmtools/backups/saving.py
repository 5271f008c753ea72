"""Writing a backup, from one moment of the database, while people play on."""

import json
from base64 import b64encode
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.conf import settings
from django.db.models import Model
from django.utils import timezone

from gmtools import schema
from gmtools.backups import contents
from gmtools.backups.manifest import FORMAT, MANIFEST, VERSION, Manifest, Rows, member_for
from gmtools.backups.whole_files import whole_or_not_at_all
from sheets.base.bulk import one_moment


def save(path: Path) -> Manifest:
    with whole_or_not_at_all(path) as file, ZipFile(file, "w") as archive, one_moment():
        manifest = Manifest(
            format=FORMAT,
            version=VERSION,
            created=timezone.now(),
            migrations=schema.applied_migrations(),
            rows={
                label: _write_rows(archive, label, model)
                for label, model in contents.saved_models().items()
            },
            secret_key=_own_secret_key(),
        )
        archive.writestr(_member(MANIFEST), manifest.model_dump_json(indent=2))
    return manifest


def _write_rows(archive: ZipFile, label: str, model: type[Model]) -> Rows:
    columns, count = contents.columns_of(model), 0
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_text).encode
    with archive.open(_member(member_for(label)), "w", force_zip64=True) as member:
        for row in model._base_manager.order_by("pk").values_list(*columns).iterator(50):
            member.write(f"{encode(row)}\n".encode())
            count += 1
    return Rows(columns=columns, count=count)


def _as_text(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    if isinstance(value, datetime):
        return value.isoformat()
    raise TypeError(f"A backup cannot hold a {type(value).__name__} yet.")


def _member(name: str) -> ZipInfo:
    member = ZipInfo(name, timezone.now().timetuple()[:6])
    member.compress_type = ZIP_DEFLATED
    return member


def _own_secret_key() -> str | None:
    """With it, people stay signed in. A key from the environment is its owner's to keep."""
    path = Path(settings.DATA_DIR, "secret-key")
    return (path.read_text().strip() or None) if path.exists() else None
