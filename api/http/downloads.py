"""Replies whose length is not known in advance. One that is cut off must not look whole.

Over HTTP/1.0, which some proxies speak, the end of the connection is the end of the body.
"""

import errno
import socket
import struct
from collections.abc import Iterator
from itertools import chain, islice
from wsgiref.types import WSGIEnvironment

import structlog
from flask import Response

from rommi.domain.game import Refusal
from rommi.domain.store import StoreUnavailable

HELD_BACK = len(b"}\n")

logger = structlog.get_logger()


def download(environ: WSGIEnvironment, pieces: Iterator[bytes], media_type: str) -> Response:
    """The first piece is read now, while an absent store or archive can still be a 503."""
    pieces = _never_at_a_lines_end(chain(list(islice(pieces, 1)), pieces))
    return Response(_reset_unless_whole(environ, pieces), mimetype=media_type)


def _never_at_a_lines_end(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Until the end, what has been sent stops within a JSON value, so that no parser takes it."""
    unsent = b""
    for piece in pieces:
        unsent += piece
        if len(piece) > HELD_BACK:
            yield unsent[:-HELD_BACK]
            unsent = unsent[-HELD_BACK:]
    yield unsent


def _reset_unless_whole(environ: WSGIEnvironment, pieces: Iterator[bytes]) -> Iterator[bytes]:
    """The system resets the connection even if this process is killed."""
    _reset_on_close(environ, True)
    try:
        yield from pieces
    except Exception as error:
        if isinstance(error, StoreUnavailable | Refusal):
            logger.warning("download_cut_off", request=environ["rommi.request"], reason=str(error))
        else:
            logger.error("request_failed", request=environ["rommi.request"], exc_info=error)
        # After any other error, gunicorn would close the connection as it does at a proper end.
        raise OSError(errno.ECONNRESET, "The download is cut off.") from None
    _reset_on_close(environ, False)


def _reset_on_close(environ: WSGIEnvironment, resets: bool) -> None:
    if connection := environ.get("gunicorn.socket"):
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", resets, 0))
