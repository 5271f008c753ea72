import os
import tempfile

# Tests never touch the real data folder or database. TEST_DATABASE_URL runs them on PostgreSQL.
_data = tempfile.TemporaryDirectory(prefix="gmtools-tests-")
os.environ["GMTOOLS_DATA_DIR"] = _data.name
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from gmtools.settings import *  # noqa: E402, F403

RATE_LIMITS = False  # the whole suite comes from one address
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or every test's client would index the static files anew
