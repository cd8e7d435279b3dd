"""The refusals that have an HTTP status of their own."""

from __future__ import annotations

from http import HTTPStatus

from tiewise.model.errors import TiewiseError, TooLargeError


class NotFoundError(TiewiseError):
    """No such page, or an upload that has expired or been deleted."""


class NotOwnerError(TiewiseError):
    """The visitor tried what only the uploader may do."""


class UnavailableError(TiewiseError):
    """The server's store or a worker process failed, through no fault of the request."""


_STATUS: dict[type[TiewiseError], HTTPStatus] = {
    TooLargeError: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    NotFoundError: HTTPStatus.NOT_FOUND,
    NotOwnerError: HTTPStatus.FORBIDDEN,
    UnavailableError: HTTPStatus.SERVICE_UNAVAILABLE,
}


def status_of(error: TiewiseError) -> int:
    """The HTTP status of a refusal. Any other kind than those above is a bad request."""
    return int(_STATUS.get(type(error), HTTPStatus.BAD_REQUEST))
