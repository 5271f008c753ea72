import pytest
from django.core.exceptions import ImproperlyConfigured

from gmtools import environment

SITE = "https://games.example.org"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" HTTPS://Games.Example.org:443/ ", SITE),
        ("https://games.example.org:8443", f"{SITE}:8443"),
        ("http://[::1]:80", "http://[::1]"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
        ("", ""),
    ],
)
def test_the_public_address_is_spelt_as_an_origin(monkeypatch, typed, meant):
    monkeypatch.setenv("GMTOOLS_URL", typed)
    assert environment.public_url() == meant


@pytest.mark.parametrize(
    "typed", ["games.example.org", f"{SITE}/games", f"{SITE}:port", "https://", "https://a..b"]
)
def test_a_bad_public_address_is_named(monkeypatch, typed):
    monkeypatch.setenv("GMTOOLS_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="GMTOOLS_URL"):
        environment.public_url()


@pytest.mark.parametrize(
    ("server", "port", "starttls", "tls"),
    [
        ("smtp://{}mail.example.org", 587, True, False),
        ("smtps://{}mail.example.org", 465, False, True),
        ("smtp://{}localhost", 25, False, False),
    ],
)
def test_mail_is_encrypted_unless_it_stays_on_the_machine(monkeypatch, server, port, starttls, tls):
    monkeypatch.setenv("GMTOOLS_URL", SITE)
    monkeypatch.setenv("GMTOOLS_MAIL_URL", server.format("gm%40example.org:p%2Fw@"))
    mail = environment.mail()
    assert [mail[f"EMAIL_{key}"] for key in ("PORT", "USE_TLS", "USE_SSL")] == [port, starttls, tls]
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"]) == ("gm@example.org", "p/w")
    assert mail["DEFAULT_FROM_EMAIL"] == "gmtools@games.example.org"


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("GMTOOLS_MAIL_URL", "imap://gm:hunter2@localhost", "must look like"),
        ("GMTOOLS_MAIL_URL", "smtp://gm:hunter2@localhost", "needs GMTOOLS_URL"),
        ("DATABASE_URL", "mysql://gm:hunter2@localhost/games", "PostgreSQL or SQLite"),
        ("DATABASE_URL", "postgresql://gm:hunter2@localhost:port/games", "DATABASE_URL"),
    ],
)
def test_a_bad_server_is_named_without_its_password(monkeypatch, tmp_path, name, value, words):
    monkeypatch.delenv("GMTOOLS_URL", raising=False)
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=words) as raised:
        environment.mail(), environment.database(tmp_path)
    assert "hunter2" not in str(raised.value)
