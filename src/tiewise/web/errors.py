"""The refusals that have an HTTP status of their own."""

from __future__ import annotations

from http import HTTPStatus

from tiewise.model.errors import TiewiseError, TooLargeError


class NotFoundError(TiewiseError):
    pass


class NotOwnerError(TiewiseError):
    pass


class UnavailableError(TiewiseError):
    """The server's trouble, and not the request's."""


_STATUS: dict[type[TiewiseError], HTTPStatus] = {
    TooLargeError: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    NotFoundError: HTTPStatus.NOT_FOUND,
    NotOwnerError: HTTPStatus.FORBIDDEN,
    UnavailableError: HTTPStatus.SERVICE_UNAVAILABLE,
}


def status_of(error: TiewiseError) -> int:
    return int(_STATUS.get(type(error), HTTPStatus.BAD_REQUEST))
