"""The ASGI application: Django for pages, and Channels for the live tables."""

import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

# These import models, so Django must be set up first.
from channels.auth import AuthMiddleware  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402

from config.server.origins import SameOrigin  # noqa: E402
from config.server.proxies import BehindProxies  # noqa: E402
from games.live.consumer import NoteRechecks  # noqa: E402
from games.live.socket.middleware import CloseOnDatabaseError, OwnSessionMiddleware  # noqa: E402
from games.urls import socket_patterns  # noqa: E402

_authenticated = CookieMiddleware(OwnSessionMiddleware(AuthMiddleware(URLRouter(socket_patterns))))
sockets = SameOrigin(CloseOnDatabaseError(NoteRechecks(_authenticated)))
application = BehindProxies(ProtocolTypeRouter({"http": pages, "websocket": sockets}))
