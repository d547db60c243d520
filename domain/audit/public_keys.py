"""A server's public keys, and checking a record's signature against them."""

from collections.abc import Mapping
from typing import Any

import rfc8785
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from ..game import Json
from ..game.events import Signature
from .comparison import shown
from .errors import Fault, Unreadable
from .json_stream import Bytes, read_objects
from .names import committed_players, without_names, without_salts
from .record import signature_view
from .signing import KEY_BYTES, canonical, from_base64

SIGNATURE_BYTES = 64

Keys = Mapping[str, Any]
"""The reply of `/v1/keys`, or public keys in Base64 by their `key_id`."""


def read_keys(stream: Bytes) -> dict[str, str]:
    """The keys in a saved reply of `/v1/keys`, or in several such replies one after another."""
    keys: dict[str, str] = {}
    for _, reply in read_objects(stream):
        keys |= _keys_in(reply)
    if not keys:
        raise Unreadable("It lists no key. Save the reply of GET /v1/keys.")
    return keys


def signature_of(record: Json) -> Signature | None:
    """The record's signature, if it has one in the right form."""
    match record.get("signature"):
        case {"key_id": str(key_id), "value": text} if value := from_base64(text, SIGNATURE_BYTES):
            signature = Signature(key_id, value)
            return signature if signature_view(signature) == record["signature"] else None
    return None


def check_signature(record: Json, keys: Keys, *, sound: bool) -> str:
    """The id of the key that signed. `sound` says that the record has passed all other checks."""
    signature = signature_of(record)
    if signature is None:
        if record.get("signature") is None:
            raise Fault(None, "It has no signature.")
        raise Fault(None, f"Its signature is not a key_id and {SIGNATURE_BYTES} bytes in Base64.")
    key_id = signature.key_id
    known = _keys_in(keys) if "items" in keys else keys
    public = from_base64(known.get(key_id), KEY_BYTES)
    if public is None:
        raise Fault(None, f"Its signature names the key {shown(key_id)}, which is not a given one.")
    signed: Json = {name: value for name, value in record.items() if name != "signature"}
    if committed := committed_players(record):  # With a false name, nothing counts as signed.
        signed["events"] = without_names(record["events"], committed)
        signed["names"] = without_salts(record["names"])
    try:
        message = canonical(signed) if sound else rfc8785.dumps(signed)
        Ed25519PublicKey.from_public_bytes(public).verify(signature.value, message)
    except (InvalidSignature, ValueError, RecursionError):
        raise Fault(
            None, f"Its signature is wrong: the key {shown(key_id)} did not sign this content."
        ) from None
    return key_id


def _keys_in(reply: Keys) -> dict[str, str]:
    items = reply.get("items")
    if not isinstance(items, list):
        raise Unreadable('It is no list of keys: it lacks "items". Save the reply of GET /v1/keys.')
    return dict(map(_key_in, items))


def _key_in(item: object) -> tuple[str, str]:
    match item:
        case {"key_id": str(key_id), "public_key": str(key)} if from_base64(key, KEY_BYTES):
            return key_id, key
    raise Unreadable(f"{shown(item)} is not a key_id with a public_key of 32 bytes in Base64.")
