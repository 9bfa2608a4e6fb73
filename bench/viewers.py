"""A crowd that watches the page's panel, from a process of its own: `PORT COUNT`, on loopback."""

import asyncio
import sys

import aiohttp

_AT_MOST_S = 300


async def watch(socket):
    async for _ in socket:
        pass


async def main(port, count):
    async with aiohttp.ClientSession() as session:
        url = f"http://127.0.0.1:{port}/live?panel"
        sockets = [await session.ws_connect(url) for _ in range(count)]
        print("watching", flush=True)
        watching = [asyncio.create_task(watch(socket)) for socket in sockets]
        await asyncio.wait(watching, timeout=_AT_MOST_S, return_when=asyncio.FIRST_COMPLETED)


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
