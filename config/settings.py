"""Django's settings. All that a host may change comes from the environment."""

import os
import ssl
from pathlib import Path
from typing import Any

import django_stubs_ext
from csp.constants import NONE, SELF

from config import environment

django_stubs_ext.monkeypatch()

DATA_DIR = environment.data_folder()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.flag("CARDNIGHT_DEBUG")

# Addresses

_url = environment.public_url()
PUBLIC_URL = f"{_url.scheme}://{_url.netloc}" if _url else ""
ADDRESS_FILE = DATA_DIR / "address"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.host_names()]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
# Browsers ignore this header on a plain LAN address, and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None
TRUSTED_PROXIES = environment.trusted_proxies()
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE
SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60 if SESSION_COOKIE_SECURE else 0
# HSTS for subdomains, and the preload list, would bind sites that are not ours to bind.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# The site

INSTALLED_APPS = [
    "config",
    "accounts",
    "games",
    "leagues",
    "allauth",
    "allauth.account",
    "django_htmx",
    "template_partials",
    "csp",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
if DEBUG:
    # For its runserver. Importing Daphne installs a reactor, which no other command needs.
    INSTALLED_APPS.insert(0, "daphne")

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "accounts.cookies.OwnCookiesMiddleware",
    "accounts.repeats.OnceMiddleware",
    "accounts.sessions.RenewingSessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.reading.LanguageMiddleware",
    "config.admin_language.EnglishAdminMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "config.refusals.RefusalMiddleware",
]
ROOT_URLCONF = "config.urls"
# No middleware asks who is reading these, so they set no cookie and need no database.
ROUTES_WITHOUT_A_READER = [
    "health",
    "monitor",
    "manifest",
    "script_words",
    "service_worker",
    "deck",
]
ASGI_APPLICATION = "config.asgi.application"

_package = Path(__file__).parent
# A wheel carries the templates inside this package; a checkout has them beside it.
_templates = _package if (_package / "templates").is_dir() else _package.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_templates / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context.visitor",
                "config.status.full_disk.context",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "template_partials.templatetags.partials",
                "accounts.templatetags.tokens",
                "games.templatetags.words",
            ],
            "libraries": {"daily": "games.daily.tags"},
        },
    }
]
FORM_RENDERER = "config.forms.SiteFormRenderer"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "config.storage.StaticStorage"},
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

USE_I18N = True
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
LANGUAGES = [
    ("en-gb", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("ja", "日本語"),
]
LANGUAGE_COOKIE_NAME = "cardnight-language"
LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SAMESITE = "Lax"
LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE
LOCALE_PATHS = [_package / "locale"]

# Storage

SQLITE_LOG_BYTES = 4 * 1024 * 1024
_sqlite = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "cardnight.sqlite3",
    # The threads that draw pages keep their connections.
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        # A deferred transaction that reads and then writes fails at once if another has written.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": (
            # Without fullfsync, macOS leaves a commit in the drive's cache. Others ignore it.
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
            # config.server.checkpoints explains why SQLite may not choose its own moment.
            f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={SQLITE_LOG_BYTES};"
        ),
    },
}
if _postgresql := environment.postgresql():
    _postgresql["OPTIONS"] = {
        "application_name": "cardnight",
        "connect_timeout": 5,
        # A frozen process must not keep its locks for ever.
        "options": "-c idle_in_transaction_session_timeout=60s",
        # The pool's retries back off, so they give up early and start afresh on demand.
        "pool": {"min_size": 1, "max_size": 16, "timeout": 5, "reconnect_timeout": 2},
    } | _postgresql.get("OPTIONS", {})
DATABASES = {"default": _postgresql or _sqlite}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.redis_url()
_own_cache = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "OPTIONS": {"MAX_ENTRIES": 20_000},
}
_shared_cache: dict[str, Any] = {
    "BACKEND": "config.cache.SharedCache",
    "LOCATION": REDIS_URL,
    "KEY_PREFIX": "cardnight",
    "OPTIONS": {"socket_timeout": 1, "socket_connect_timeout": 1, "retry": None},
}
_cache_in_files = {
    "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
    "LOCATION": DATA_DIR / "status",
}
CACHES: dict[str, dict[str, Any]] = {
    "default": _shared_cache if REDIS_URL else _own_cache,
    "status": _shared_cache | {"KEY_PREFIX": "cardnight:status"} if REDIS_URL else _cache_in_files,
    "drawings": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "drawings",
        "TIMEOUT": 3600,
        "OPTIONS": {"MAX_ENTRIES": 500},
    },
    # Files, so that the web process finds what the worker has drawn. No backup holds them.
    "pictures": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": DATA_DIR / "pictures",
        "TIMEOUT": 7 * 24 * 60 * 60,
        "OPTIONS": {"MAX_ENTRIES": 200},
    },
}
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    # Each web process watches the database for its own open pages.
    "pages": {"BACKEND": "channels.layers.InMemoryChannelLayer"},
}
if REDIS_URL:
    # The live tables flush this layer when they lose Redis, so any other use needs its own alias.
    CHANNEL_LAYERS["default"] = environment.channel_layer(REDIS_URL, SECRET_KEY)

# Accounts

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["accounts.hashers.LeanArgon2"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
LOGIN_REDIRECT_URL = "/"
SESSION_ENGINE = "accounts.sessions"
# A guest has nothing but this cookie.
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60

INVITED_ONLY = environment.flag("CARDNIGHT_INVITED_ONLY")
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.login_forms.LoginForm",
    "signup": "accounts.login_forms.SignupForm",
    "change_password": "accounts.login_forms.ChangePasswordForm",
    "set_password": "accounts.login_forms.SetPasswordForm",
    "reset_password": "accounts.login_forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.login_forms.ResetPasswordKeyForm",
    "reauthenticate": "accounts.login_forms.ReauthenticateForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Card Night] "
# A whole party shares one address.
ACCOUNT_RATE_LIMITS = {
    "signup": "120/m/ip",
    "login": "120/m/ip",
    "login_failed": "60/m/ip,10/5m/key",
}

MAIL_IS_SET_UP = False
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
if _smtp := environment.smtp_server():
    MAIL_IS_SET_UP = True
    EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    EMAIL_HOST, EMAIL_PORT = _smtp["host"], _smtp["port"]
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _smtp["user"], _smtp["password"]
    EMAIL_USE_TLS, EMAIL_USE_SSL = _smtp["security"] == "tls", _smtp["security"] == "ssl"
    EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = os.environ.get(
    "CARDNIGHT_MAIL_FROM", f"Card Night <cardnight@{_url.hostname if _url else 'localhost'}>"
)

# Where notices may go, besides the chat services' own hosts and the known push services.
NOTICE_HOSTS = environment.notice_hosts()

# Live tables

# Multiplies the bots' delays and the pauses for effect. It changes nobody's deadline.
TABLE_PACE = environment.pace()
PUBLIC_PLAY = environment.flag("CARDNIGHT_PUBLIC_PLAY", default=True)
DAILY_DEAL = environment.flag("CARDNIGHT_DAILY_DEAL", default=True)
# A faster pace is for tests and benchmarks, whose thousands of guests share one address.
RATE_LIMITS = TABLE_PACE >= 1

# Background jobs

BROKER_FILE = DATA_DIR / "broker.sqlite3"
CELERY_BROKER_URL = REDIS_URL or f"sqlite:///{BROKER_FILE}"
CELERY_BROKER_TRANSPORT = None if REDIS_URL else "config.server.broker:Transport"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# The periodic sweep finds whatever could not be queued, so no page need wait for the broker.
CELERY_TASK_PUBLISH_RETRY = not REDIS_URL
if REDIS_URL:
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "global_keyprefix": "cardnight:",
        "max_retries": 0,
        "socket_connect_timeout": 3,
    }
if REDIS_URL.startswith("rediss:"):
    # The cache and the channel layer check the certificate unasked, but kombu must be told to.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "end abandoned tables": {"task": "games.tasks.end_abandoned_tables", "schedule": 600},
    "catch up on results": {"task": "leagues.tasks.catch_up", "schedule": 30},
    "carry out imports": {"task": "leagues.importing.tasks.carry_out_imports", "schedule": 30},
    "close score sheets": {
        "task": "games.scorekeeper.tasks.close_forgotten_sheets",
        "schedule": 600,
    },
    "keep the calendar": {"task": "leagues.tasks.keep_calendar", "schedule": 60},
    "seat nights": {"task": "leagues.tasks.seat_nights", "schedule": 5},
    "send notices": {"task": "leagues.notices.tasks.send_notices", "schedule": 15},
    "clear notices": {"task": "leagues.notices.tasks.clear_notices", "schedule": 3600},
    "make recaps": {"task": "leagues.recaps.tasks.make_recaps", "schedule": 30},
    "review rounds": {"task": "games.review.tasks.review_rounds", "schedule": 60},
    "set pars": {"task": "games.daily.tasks.set_pars", "schedule": 60},
    "count missed stats": {"task": "games.daily.tasks.count_missed_stats", "schedule": 600},
    "clear away": {"task": "games.tasks.clear_away", "schedule": 3600},
    "clear away leagues": {"task": "leagues.tasks.clear_away", "schedule": 3600},
    "back up": {"task": "config.tasks.back_up_daily", "schedule": 600},
    "record a heartbeat": {"task": "config.tasks.record_heartbeat", "schedule": 10},
    "watch the backlog": {"task": "config.tasks.watch_backlog", "schedule": 60},
    # Out of step with the others, since it does nothing while one of them waits.
    "empty the broker": {"task": "config.tasks.delete_delivered_messages", "schedule": 307},
}

ERRORS_FILE = DATA_DIR / "errors.jsonl"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "config.logs.DiscreetFormatter",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        },
        "bare": {"class": "config.logs.DiscreetFormatter", "format": "%(name)s: %(message)s"},
    },
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain"},
        "recent": {
            "class": "config.status.errors.RecentErrorsHandler",
            "formatter": "bare",
            "file": ERRORS_FILE,
        },
    },
    "root": {"handlers": ["console", "recent"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": []},
        "django.request": {"level": "ERROR"},
        # The sender is told, with a 413, and the host has nothing to mend.
        "django.security.RequestDataTooBig": {"level": "CRITICAL"},
        "django.security.TooManyFieldsSent": {"level": "CRITICAL"},
        "django.security.TooManyFilesSent": {"level": "CRITICAL"},
        # It logs a traceback each second that Redis is away, which the tables report in one line.
        "channels_redis.pubsub": {"level": "CRITICAL"},
        "psycopg.pool": {"level": "ERROR"},
        # Its warnings quote the address, which for a group chat is a secret.
        "urllib3": {"level": "ERROR"},
    },
}
