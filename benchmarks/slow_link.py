"""A slow network on loopback: a TCP relay that holds every byte back."""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class SlowLink:
    def __init__(self, target: str, round_trip: float) -> None:
        self.address = ""
        self.round_trip = round_trip
        """In seconds, half of it each way. It may be changed at any time."""
        self.cut = False
        """While set, nothing passes, and neither side is told."""
        self._host, _, self._port = target.rpartition(":")

    async def relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection(self._host, int(self._port))
            await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))
        writer.close()

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        parcels = asyncio.Queue[tuple[float, bytes]]()

        async def receive() -> None:
            with suppress(OSError):
                while data := await reader.read(2**16):
                    parcels.put_nowait((time.monotonic() + self.round_trip / 2, data))
            parcels.put_nowait((0, b""))

        receiving = asyncio.create_task(receive())
        try:
            while (parcel := await parcels.get())[1]:
                await asyncio.sleep(parcel[0] - time.monotonic())
                while self.cut:
                    await asyncio.sleep(0.01)
                writer.write(parcel[1])
        finally:
            receiving.cancel()
            writer.close()


@contextmanager
def slow_link(target: str, round_trip: float = 0) -> Iterator[SlowLink]:
    link, listening, over = SlowLink(target, round_trip), threading.Event(), threading.Event()

    async def run() -> None:
        server = await asyncio.start_server(link.relay, "127.0.0.1", 0)
        link.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        listening.set()
        await asyncio.to_thread(over.wait)
        server.close()

    thread = threading.Thread(target=asyncio.run, args=(run(),))
    thread.start()
    listening.wait()
    try:
        yield link
    finally:
        over.set()
        thread.join()
