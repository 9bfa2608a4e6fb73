"""Six seats and a projector, from a process of their own, on loopback: `PORT BUSY KEY...`.

While they are busy, each seat also asks twice a second for something that it may not do.
"""

import asyncio
import random
import sys

import aiohttp

_AT_MOST_S = 300


async def watch(socket, latest):
    async for message in socket:
        latest.update(message.json())


async def ask(session, key, latest):
    """With the right `seq`, so that the box has to go through all that is on offer."""
    while True:
        await asyncio.sleep(random.uniform(0.25, 0.75))
        body = {"seq": latest["seq"], "command": {"type": "set dial", "dial": 9, "to": 1}}
        headers = {"Authorization": f"Bearer {key}"}
        async with session.post("/api/me", json=body, headers=headers) as reply:
            assert reply.status == 400


async def main(port, busy, *keys):
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session:
        jobs = [watch(await session.ws_connect("/live"), {})]
        for key in keys:
            socket, latest = await session.ws_connect("/live"), {"seq": 0}
            await socket.send_json({"type": "seat", "key": key})
            jobs.append(watch(socket, latest))
            if busy == "busy":
                jobs.append(ask(session, key, latest))
        print("seated", flush=True)
        tasks = list(map(asyncio.create_task, jobs))
        await asyncio.wait(tasks, timeout=_AT_MOST_S, return_when=asyncio.FIRST_COMPLETED)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
