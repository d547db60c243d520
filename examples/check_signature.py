"""Checks the names and the signature of a record, without Rommi.

pip install cryptography rfc8785
python check_signature.py record.json keys.json
"""

import hmac
import json
import sys
from base64 import b64decode
from pathlib import Path

import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

record, keys = (json.loads(Path(path).read_bytes()) for path in sys.argv[1:])
for item in record.get("names", []):
    name, salt = record["events"][item["seq"] - 1]["player"].pop("name"), item.pop("salt")
    if salt is None:
        holds = name in ("Deleted player", "Name withheld")
    else:
        digest = hmac.digest(bytes.fromhex(salt), name.encode(), "sha256")
        holds = digest.hex() == item["commitment"]
    if not holds:
        sys.exit(f"seq {item['seq']}: wrong name")

signature = record.pop("signature")
[key] = [each["public_key"] for each in keys["items"] if each["key_id"] == signature["key_id"]]
public_key = Ed25519PublicKey.from_public_bytes(b64decode(key))
public_key.verify(b64decode(signature["value"]), rfc8785.dumps(record))
print("The server signed this record.")
