"""Reads the site's configuration from the environment and the data folder."""

import os
import secrets
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def data_dir() -> Path:
    chosen = os.environ.get("GMTOOLS_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("gmtools", False)


def listed(name: str) -> list[str]:
    return [part.strip() for part in os.environ.get(name, "").split(",") if part.strip()]


def one_of(name: str, *allowed: str) -> str:
    """The variable's value; by default the first allowed one."""
    value = os.environ.get(name, "").strip().lower() or allowed[0]
    if value not in allowed:
        raise ImproperlyConfigured(f"{name} is {value!r}. Use one of: {', '.join(allowed)}.")
    return value


def seconds(name: str, default: float) -> float:
    value = os.environ.get(name, "").strip() or str(default)
    if not value.replace(".", "", 1).isdecimal():
        raise ImproperlyConfigured(f"{name} is {value!r}. Use a number of seconds.")
    return float(value)


def _address(name: str, example: str, *schemes: str) -> SplitResult | None:
    if not (value := os.environ.get(name, "").strip()):
        return None
    try:
        url = urlsplit(value)
        beyond_host = url.path.strip("/") or url.query or url.fragment
        if url.scheme in schemes and url.hostname and url.port != 0 and not beyond_host:
            return url
    except ValueError:
        pass
    # The value is not repeated, since it may hold a password.
    raise ImproperlyConfigured(f"{name} must look like {example}, with no path.")


def public_url() -> str:
    """Spelt as browsers spell it in an Origin header."""
    url = _address("GMTOOLS_URL", "https://games.example.org", "https", "http")
    if url is None:
        return ""
    host = url.netloc.rpartition("@")[2].lower()
    host = host.removesuffix(":443" if url.scheme == "https" else ":80")
    try:
        return f"{url.scheme}://{host.encode('idna').decode()}"
    except UnicodeError:
        raise ImproperlyConfigured(f"GMTOOLS_URL names {host!r}, which is no host.") from None


def mail() -> dict[str, Any]:
    """Django's settings for the mail server, if there is one."""
    url = _address("GMTOOLS_MAIL_URL", "smtp://user:password@mail.example.org", "smtp", "smtps")
    if url is None:
        return {}
    if not public_url():
        raise ImproperlyConfigured("GMTOOLS_MAIL_URL needs GMTOOLS_URL, for the links in mail.")
    wrapped = url.scheme == "smtps"
    local = url.hostname in ("localhost", "127.0.0.1", "::1")
    sender = os.environ.get("GMTOOLS_MAIL_FROM") or f"gmtools@{urlsplit(public_url()).hostname}"
    return {
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": url.port or (465 if wrapped else 25 if local else 587),
        "EMAIL_HOST_USER": unquote(url.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_SSL": wrapped,
        "EMAIL_USE_TLS": not wrapped and not local,
        "EMAIL_TIMEOUT": 10,
        "DEFAULT_FROM_EMAIL": sender,
    }


def secret_key(folder: Path) -> str:
    if given := os.environ.get("GMTOOLS_SECRET_KEY"):
        return given
    path = folder / "secret-key"
    if not path.exists() or not path.stat().st_size:
        write_private(path, secrets.token_urlsafe(50))
    return path.read_text().strip()


def write_private(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(folder / "gmtools.sqlite3"),
    }
    if url := os.environ.get("DATABASE_URL"):
        try:
            config = dict(dj_database_url.parse(url))
        except ValueError as error:
            raise ImproperlyConfigured(f"DATABASE_URL cannot be read: {error}") from None
    if config["ENGINE"].endswith("sqlite3"):
        # With SQLite's own defaults, most concurrent writes fail as "locked".
        config["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    elif not config["ENGINE"].endswith("postgresql"):
        raise ImproperlyConfigured("DATABASE_URL must name PostgreSQL or SQLite.")
    elif not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise ImproperlyConfigured(
            "DATABASE_URL names PostgreSQL. Install gmtools with its [postgres] extra."
        )
    else:
        # So that a server which vanishes without a word is missed in seconds, not hours.
        patience = {
            "connect_timeout": 5,
            "keepalives_idle": 10,
            "keepalives_interval": 5,
            "keepalives_count": 3,
            "tcp_user_timeout": 25_000,
        }
        config["OPTIONS"] = patience | config.get("OPTIONS", {})
        config["CONN_HEALTH_CHECKS"] = True
    return config
