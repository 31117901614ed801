"""The ASGI application: Django for pages, and Channels for the live tables."""

import os
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.urls import path, re_path

from config.server.lanes import Lanes

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = Lanes(get_wsgi_application())

# These import models, so Django must be set up first.
from channels.auth import AuthMiddleware  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402

from config.server.origins import SameOrigin  # noqa: E402
from config.server.proxies import BehindProxies  # noqa: E402
from games.freshness.consumer import PageConsumer  # noqa: E402
from games.live.consumer import NoteRechecks  # noqa: E402
from games.live.socket.middleware import CloseOnDatabaseError, OwnSessionMiddleware  # noqa: E402
from games.urls import socket_patterns  # noqa: E402

_authenticated = CookieMiddleware(OwnSessionMiddleware(AuthMiddleware(URLRouter(socket_patterns))))
_tables: Any = CloseOnDatabaseError(NoteRechecks(_authenticated))
_open_pages: Any = PageConsumer.as_asgi()
_routes: list[Any] = [path("ws/pages/", _open_pages), re_path("", _tables)]
sockets = SameOrigin(URLRouter(_routes))
application = BehindProxies(ProtocolTypeRouter({"http": pages, "websocket": sockets}))
