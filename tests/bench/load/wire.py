"""A bare WebSocket client. A full one would use up its core before the servers did theirs."""

import asyncio
import struct


class Wire(asyncio.Protocol):
    """Subclasses get each text frame, as bytes, in ``heard``."""

    received = 0
    """Bytes, over all connections."""

    async def open(self, port, path, headers=""):
        loop = asyncio.get_running_loop()
        self._buffer, self._upgraded, self.closed = b"", loop.create_future(), False
        self._transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", port)
        self._transport.write(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nOrigin: http://127.0.0.1:{port}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: Y2FyZCBuaWdodCBiZW5jaA==\r\n{headers}\r\n".encode()
        )
        status = await self._upgraded
        assert b" 101 " in status, status

    def data_received(self, data):
        Wire.received += len(data)
        data = self._buffer + data
        if not self._upgraded.done():
            if b"\r\n\r\n" not in data:
                self._buffer = data
                return
            head, _, data = data.partition(b"\r\n\r\n")
            self._upgraded.set_result(head.partition(b"\r\n")[0])
        at = 0
        while len(data) >= at + 2:
            size, start = data[at + 1], at + 2
            if size > 125:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if len(data) < start + size:
                break
            if (opcode := data[at] & 15) == 1:
                self.heard(data[start : start + size])
            elif opcode == 9:
                self.say(data[start : start + size], opcode=10)
            at = start + size
        self._buffer = data[at:]

    def heard(self, text):
        raise NotImplementedError

    def say(self, text, opcode=1):
        """The mask is all zeros. The servers unmask it like any other."""
        if len(text) < 126:
            head = struct.pack("!BB4x", 128 | opcode, 128 | len(text))
        else:
            head = struct.pack("!BBH4x", 128 | opcode, 128 | 126, len(text))
        self._transport.write(head + text)

    def connection_lost(self, error):
        self.closed = True

    def close(self):
        self._transport.abort()
