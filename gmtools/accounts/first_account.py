"""The one-time link that makes a new site's first account."""

import secrets
from pathlib import Path

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from gmtools.accounts.models import User
from gmtools.environment import write_private


def _code_file() -> Path:
    return Path(settings.DATA_DIR, "setup-code")


def new_setup_path() -> str | None:
    """A fresh link, which replaces any earlier one. None once an account exists."""
    if User.objects.exists():
        _code_file().unlink(missing_ok=True)
        return None
    code = secrets.token_urlsafe(16)
    write_private(_code_file(), code)
    return reverse("setup", args=[code])


def is_setup_code(code: str) -> bool:
    if User.objects.exists() or not _code_file().exists():
        return False
    return constant_time_compare(code, _code_file().read_text())
