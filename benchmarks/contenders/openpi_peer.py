"""openpi's own client and codec. Its server is not on PyPI, so this is the least that can answer that client."""

import asyncio

from harness import CHUNK, OBSERVATION, PORT, ROLE, ready, time_calls
from openpi_client import msgpack_numpy
from openpi_client.websocket_client_policy import WebsocketClientPolicy
from websockets.asyncio.server import ServerConnection, serve


async def answer(connection: ServerConnection) -> None:
    packer = msgpack_numpy.Packer()
    await connection.send(packer.pack({}))
    async for message in connection:
        msgpack_numpy.unpackb(message)
        await connection.send(packer.pack({"actions": CHUNK}))


async def listen() -> None:
    async with serve(answer, "127.0.0.1", PORT, compression=None, max_size=None) as server:
        ready()
        await server.serve_forever()


if ROLE == "server":
    asyncio.run(listen())
else:
    policy = WebsocketClientPolicy("127.0.0.1", PORT)
    time_calls(lambda: policy.infer(OBSERVATION)["actions"])
