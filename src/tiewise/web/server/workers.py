"""Runs a view in another process, so that heavy work blocks nobody and can be stopped."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress

import anyio
from anyio import to_process
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import Receive

from tiewise.web.dispatch import refusal_reply, run_view
from tiewise.web.errors import UnavailableError
from tiewise.web.routes import Queue
from tiewise.web.visit import REQUEST_SECONDS, Reply, Visit
from tiewise.wording import Message

# How many views of each queue run at once.
_PROCESSES = {Queue.PAGES: 3, Queue.UPLOADS: 2, Queue.LONG: 2}
# Stopping work costs its process and what that remembers, so work that is nearly done may finish.
_GRACE_SECONDS = 1
# What servers log for a client that has gone. Nobody receives it.
CLIENT_GONE = 499


class Workers:
    """The child processes of one server process. `seconds` covers a view's wait in its queue too."""

    def __init__(self, seconds: float = REQUEST_SECONDS) -> None:
        self.seconds = seconds
        self.limiters = {queue: anyio.CapacityLimiter(count) for queue, count in _PROCESSES.items()}

    async def run(
        self, receive: Receive, queue: Queue, view: Callable[..., Reply], visit: Visit, *arguments: object
    ) -> Response:
        """Run a view until it answers, its time is up or its client has gone.

        `receive` tells when the client has gone. The request's body must have been read.
        """
        work = asyncio.create_task(self._reply_in_time(queue, view, visit, arguments))
        watch = asyncio.create_task(_until_gone(receive))
        try:
            await asyncio.wait([work, watch], return_when=asyncio.FIRST_COMPLETED)
            return response_of(work.result() if work.done() else Reply(status=CLIENT_GONE))
        finally:
            work.cancel()
            watch.cancel()

    async def _reply_in_time(
        self, queue: Queue, view: Callable[..., Reply], visit: Visit, arguments: tuple[object, ...]
    ) -> Reply:
        try:
            with anyio.fail_after(self.seconds):
                return await to_process.run_sync(
                    run_view, view, visit, arguments, cancellable=True, limiter=self.limiters[queue]
                )
        except TimeoutError:
            return refusal_reply(visit, UnavailableError(Message("error.timeout", seconds=int(self.seconds))))
        except anyio.BrokenWorkerProcess:
            return refusal_reply(visit, UnavailableError(Message("error.worker_died")))


def response_of(reply: Reply) -> Response:
    return Response(reply.body, reply.status, reply.headers, reply.media_type)


async def _until_gone(receive: Receive) -> None:
    """Wait until the client has disconnected, and then for the period of grace."""
    with suppress(HTTPException):  # a body past the limit, sent to a page that reads none
        while (await receive())["type"] != "http.disconnect":
            pass
    await anyio.sleep(_GRACE_SECONDS)
