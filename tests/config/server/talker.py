"""Serves a socket that sends what it is asked to: ``COUNT SIZE``, or a frame after a ``close``."""

import socket

from config.server.daphne import serve


async def talk(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    while request := (await receive()).get("text"):
        if request == "close":
            await send({"type": "websocket.close"})
            request = "1 1"
        count, size = map(int, request.split())
        for number in range(count):
            await send({"type": "websocket.send", "text": str(number % 10) * size})
        print("sent", flush=True)


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    serve(talk, listener, lambda: print(listener.getsockname()[1], flush=True))
