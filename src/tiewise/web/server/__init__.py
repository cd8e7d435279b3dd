"""The server as a host of the pages and of the HTTP API: `tiewise serve`.

`run` starts uvicorn on the FastAPI app. A request then goes through:

1. `app`, which limits its size, adds the security headers, and answers whatever is refused.
2. `host` for a page of `web.routes`, or `api` for a call of the HTTP API. Either makes a `Visit` of it.
3. `workers`, which runs the view in a child process of its `Queue`, and stops it when time is up or the
   client has gone. The view of the HTTP API is in `api_view`, and the shapes of its JSON in `answers`.
4. `store`, the uploads in SQLite, which the child process opens for itself.

A child process imports this module, `store` and `api_view`, so those do not load FastAPI or uvicorn.
"""

from __future__ import annotations

import os
import re
import socket
import sys
from collections.abc import Sequence
from pathlib import Path

from tiewise.model.errors import refusal
from tiewise.web.server.store import DATA_VARIABLE, open_store
from tiewise.wording import Message


def run(
    host: str, port: int, data: Path | None, workers: int, lang: str, origins: Sequence[str] = ()
) -> None:
    """Serve until stopped, with uploads in the folder `data`.

    `workers` is uvicorn's number of processes, and `origins` are the sites whose pages may call the API.
    """
    import uvicorn

    from tiewise.web.server import app

    os.environ[app.ORIGINS_VARIABLE] = " ".join(map(_origin, origins))
    folder = open_store(data).folder
    os.environ[DATA_VARIABLE] = str(folder)
    _refuse_unless_free(host, port)
    print(Message("serve.started", address=f"http://{host}:{port}/", path=str(folder)).text(lang), flush=True)
    if workers > 1 and sys.platform == "win32":
        # There uvicorn gives several processes an event loop that cannot start child processes.
        print(Message("serve.one_process").text(lang), flush=True)
        workers = 1
    # No access log: an event's address is its only key.
    uvicorn.run(
        f"{app.__name__}:create_app",
        factory=True,
        host=host,
        port=port,
        workers=max(workers, 1),
        log_level="warning",
    )


def _origin(written: str) -> str:
    """A site as a browser names it: with no path, in small letters."""
    origin = written.strip().rstrip("/").lower()
    if not re.fullmatch(r"\*|https?://[^/\s?#*]+", origin):
        raise refusal("error.origin", origin=written)
    return origin


def _refuse_unless_free(host: str, port: int) -> None:
    """Try to listen before uvicorn does, so that a failure is told in the user's language."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError, TypeError):
        raise refusal("error.listen", host=host, port=port) from None
