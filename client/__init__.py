"""A Python client for the Rommi API."""

from .client import Client, Contribution
from .errors import ApiError, ClientError, Json, UnexpectedReply, Unreachable
from .live_game import Choose, LiveGame
from .transport import download, server_url

__all__ = [
    "ApiError",
    "Choose",
    "Client",
    "ClientError",
    "Contribution",
    "Json",
    "LiveGame",
    "UnexpectedReply",
    "Unreachable",
    "download",
    "server_url",
]
