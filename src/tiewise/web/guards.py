"""What every request and response passes through: the upload limit and the security headers."""

from __future__ import annotations

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tiewise.model import limits

# The form's own fields and boundaries come on top of the file.
_BODY_BYTES = limits.FILE_BYTES.most + 64 * 1024
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # An event's address is its only key.
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "private, no-cache",
    "Vary": "Accept-Language, Accept-Encoding, Cookie",
}


class Guards:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        declared, received = Headers(scope=scope).get("content-length", ""), 0

        async def limited() -> Message:
            nonlocal received
            if not (declared.isdecimal() and int(declared[:20]) > _BODY_BYTES):
                message = await receive()
                received += len(message.get("body", b""))
                if received <= _BODY_BYTES:
                    return message
            raise HTTPException(413)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        return await self.app(scope, limited, with_headers)
