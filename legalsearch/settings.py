"""Django settings. What operators may change comes from the environment: see docs/operating.md."""

import os
from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

import dj_database_url

from legalsearch.home import open_home, secret_key

HOME = open_home()

_PACKAGE = Path(__file__).parent
# The wheel carries templates and static files inside the package; a checkout keeps them beside it.
_ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent

OPENSEARCH_URL = os.environ.get("LEGALSEARCH_OPENSEARCH_URL", "")
ENGINE = os.environ.get("LEGALSEARCH_ENGINE") or ("opensearch" if OPENSEARCH_URL else "tantivy")

SECRET_KEY = os.environ.get("LEGALSEARCH_SECRET_KEY") or secret_key(HOME)
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

# A public address means that one proxy stands in front and says who the client is.
PUBLIC_URL = os.environ.get("LEGALSEARCH_URL", "").rstrip("/")
SITE_URL = PUBLIC_URL or "http://127.0.0.1:8000"
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
REQUESTS_A_MINUTE = int(os.environ.get("LEGALSEARCH_REQUESTS_A_MINUTE", "600"))

INSTALLED_APPS = [
    "legalsearch",
    "legalsearch.index",
    "legalsearch.thesaurus",
    "legalsearch.documents",
    "legalsearch.citations",
    "legalsearch.jobs",
    "legalsearch.classifier",
    "legalsearch.taxonomy",
    "legalsearch.related",
    "dialogue",
    "dialogue.keeping",
    "dialogue.guidance",
    # The admin modules are found in urls.py, so that commands start without them.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "axes",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "legalsearch.protection.ProtectionMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "legalsearch.middleware.RefusalMiddleware",
    "dialogue.keeping.tokens.TokenMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "legalsearch.urls"
WSGI_APPLICATION = "legalsearch.wsgi.application"
WARM_UP = [
    "legalsearch.related.warm_up.warm_up",
    "dialogue.warm_up.warm_up",
    "dialogue.understanding.cues.warm_up",
]
# What the job worker calls by itself, and every how many seconds.
PERIODIC = {"dialogue.keeping.alerts.run": 60, "dialogue.keeping.visitors.expire": 6 * 60 * 60}

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "legalsearch.sample.context.sample",
            ]
        },
    }
]

_database: Any = dj_database_url.parse(
    os.environ.get("DATABASE_URL") or f"sqlite:///{quote(str(HOME / 'library.sqlite3'))}",
    conn_max_age=None,
    conn_health_checks=True,
)
if _database["ENGINE"].endswith("sqlite3"):
    # Every turn stores a step, so writers must queue rather than fail, and never block readers.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA journal_size_limit=67108864"
        ),
    }
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "legalsearch.protection.client_address"
AXES_LOCKOUT_CALLABLE = "legalsearch.protection.locked_out"
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False
# It stores the form of a failed attempt, and masks only these and "password".
AXES_SENSITIVE_PARAMETERS = ["username", "old_password", "new_password1", "new_password2"]
SILENCED_SYSTEM_CHECKS = ["axes.W006"]  # It misreads a name and an address counted together.
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60

EMAIL_HOST = os.environ.get("LEGALSEARCH_EMAIL_HOST", "")
EMAIL_PORT = int(os.environ.get("LEGALSEARCH_EMAIL_PORT", "587"))
EMAIL_HOST_USER = os.environ.get("LEGALSEARCH_EMAIL_USER", "")
EMAIL_HOST_PASSWORD = os.environ.get("LEGALSEARCH_EMAIL_PASSWORD", "")
_encrypted = os.environ.get("LEGALSEARCH_EMAIL_ENCRYPTION") != "off"
EMAIL_USE_SSL = _encrypted and EMAIL_PORT == 465
EMAIL_USE_TLS = _encrypted and not EMAIL_USE_SSL
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = (
    os.environ.get("LEGALSEARCH_EMAIL_FROM") or f"legalsearch@{urlsplit(SITE_URL).hostname}"
)

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("pt", "Português")]
LOCALE_PATHS = [_PACKAGE / "locale"]
FORMAT_MODULE_PATH = "legalsearch.locale"
TIME_ZONE = "UTC"

DATA_UPLOAD_MAX_NUMBER_FILES = 1000

STATIC_URL = "/static/"
_ninja: Any = find_spec("ninja")  # It ships the scripts of the API's documentation page.
STATICFILES_DIRS = [_ASSETS / "static", Path(_ninja.origin).with_name("static")]
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"class": "legalsearch.logs.DiscreetFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}},
}
