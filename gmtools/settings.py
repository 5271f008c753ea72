"""Settings come from the environment. docs/hosting.md lists the variables."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import font_caladea
import font_source_sans_pro
from csp.constants import NONE, SELF
from django.http.request import split_domain_port
from django.utils.functional import SimpleLazyObject

from gmtools import environment
from rulesets.engine.registry import ruleset_packages
from sheets.features import FEATURES

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ inside the package; a checkout has them beside it.
BASE_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DATA_DIR = environment.data_dir()

DEBUG = environment.one_of("GMTOOLS_DEBUG", "0", "1") == "1"
# Lazy, so that commands which need no secret leave the data folder alone.
SECRET_KEY = SimpleLazyObject(lambda: environment.secret_key(DATA_DIR))
ON_LAN = environment.one_of("GMTOOLS_LAN", "0", "1") == "1"
SIGNUP = environment.one_of("GMTOOLS_SIGNUP", "invitation", "open", "closed")
BOT_PAUSE = environment.seconds("GMTOOLS_BOT_PAUSE", 1.8)  # on average
RATE_LIMITS = environment.one_of("GMTOOLS_RATE_LIMITS", "1", "0") == "1"
_MAIL = environment.mail()
MAIL_CONFIGURED = bool(_MAIL)
globals().update(_MAIL)

PUBLIC_URL = environment.public_url()
# Whose X-Forwarded-For and X-Forwarded-Proto are believed.
PROXIES = environment.listed("GMTOOLS_PROXIES") or ["127.0.0.1", "::1"]
# In a room, phones may know this machine by any name or address.
ALLOWED_HOSTS = (
    ["*"]
    if ON_LAN
    else [".localhost", "127.0.0.1", "[::1]", *environment.listed("GMTOOLS_ALLOWED_HOSTS")]
)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and preloading, bind other sites: that is for the domain's owner to do.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "gmtools",
    "gmtools.accounts",
    "sheets",
    *ruleset_packages(),
    "rulesets.engine.game_files",  # for the screens that all games from files share
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "gmtools.compression.GZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "gmtools.caching.uncached",
    "gmtools.bodies.refuse_unread",
    "gmtools.rate_limits.RateLimitMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "sheets.base.errors.RefusalMiddleware",
    "sheets.play.lent_browsers.kept_at_the_tablet",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "gmtools.urls"
DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATA_UPLOAD_MAX_MEMORY_SIZE = 2_000_000

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "sheets.core.components",
            ],
        },
    }
]

STATIC_URL = "/static/"
_SHEETS = _PACKAGE.parent / "sheets"
STATICFILES_DIRS = [
    # One folder to the browser, so that a feature's scripts can import the core's.
    *(("sheets", path) for name in FEATURES if (path := _SHEETS / name / "static").is_dir()),
    ("fonts", font_caladea.font_directory),
    ("fonts", font_source_sans_pro.font_directory),
]
WHITENOISE_IMMUTABLE_FILE_TEST = "^/static/fonts/"
WHITENOISE_USE_FINDERS = True  # there is no build step

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 3600
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 365 * 24 * 3600  # a campaign may meet once a month
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

# One household shares an address, so a lock-out takes the user name into account too.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_USERNAME_CALLABLE = "gmtools.accounts.models.username_tried"
AXES_VERBOSE = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:", "blob:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
CSRF_FAILURE_VIEW = "sheets.base.errors.csrf_failure"

LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"  # pages show times in the browser's own zone

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
