"""How long a frame has lain unread, where the operating system can say.

A near player's answer to a ping arrives during the very stretch of work in which the ping was
sent, and waits for its end. Counted as distance, that wait would give them a head start in races.
"""

import socket
import struct
import sys
from contextlib import suppress

# Linux's ``struct tcp_info``, as far as ``tcpi_last_data_recv``.
_MILLISECONDS_SINCE_DATA = struct.Struct("52xI")


def seconds_since_data(connection: socket.socket) -> float:
    """Since the latest bytes reached this machine. Zero if that is not known."""
    if sys.platform == "linux":
        with suppress(OSError, struct.error):
            size = _MILLISECONDS_SINCE_DATA.size
            info = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, size)
            return float(_MILLISECONDS_SINCE_DATA.unpack(info)[0] / 1000)
    return 0
