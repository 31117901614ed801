"""Serves a socket that sends what it is asked to: ``COUNT SIZE``, a frame after a ``close``,
the ``leftovers`` of other sockets, or a number after a ``stall``.
"""

import asyncio
import gc
import socket

from config.server import collector
from config.server.daphne import serve


async def leftovers():
    """What only a collection would free, once Daphne has let go of all sockets but the asker's."""
    server = next(
        each for each in gc.get_objects() if type(each).__name__ == "BoundedSocket"
    ).server
    while len(server.connections) > 1:
        await asyncio.sleep(0.01)
    gc.set_debug(gc.DEBUG_SAVEALL)
    gc.collect()
    return str([type(each).__name__ for each in gc.garbage])


async def talk(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    while request := (await receive()).get("text"):
        if request == "leftovers":
            await send({"type": "websocket.send", "text": await leftovers()})
            continue
        if request == "stall":
            # As a busy server would, it keeps the loop until the frame is 50 ms old.
            while scope["seconds_since_data"]() < 0.05:
                pass
            await send({"type": "websocket.send", "text": str(scope["seconds_since_data"]())})
            continue
        if request == "close":
            await send({"type": "websocket.close"})
            request = "1 1"
        count, size = map(int, request.split())
        for number in range(count):
            await send({"type": "websocket.send", "text": str(number % 10) * size})
        print("sent", flush=True)


if __name__ == "__main__":
    collector.Collector.tick = lambda self: None
    listener = socket.create_server(("127.0.0.1", 0))
    serve(talk, listener, lambda: print(listener.getsockname()[1], flush=True), lambda: True)
