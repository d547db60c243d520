import base64

import pytest
import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from rommi.domain.audit import SigningKey, make_record, verify
from rommi.domain.game.commands import Join
from rommi.domain.game.events import Player
from tests.domain.audit.games import GAMES, KEY, KEYS, ScriptedGame, first, log_of, record_of


def check_as_a_stranger_would(record):
    signature = base64.b64decode(record.pop("signature")["value"])
    public = Ed25519PublicKey.from_public_bytes(base64.b64decode(KEY.public_key))
    public.verify(signature, rfc8785.dumps(record))


@pytest.mark.parametrize("name", GAMES)
def test_the_signature_is_ed25519_over_the_rfc_8785_form(name):
    check_as_a_stranger_would(record_of(name))


def test_any_name_is_signed_in_its_canonical_form():
    name = "".join(map(chr, range(0x100))) + "\u2028\ufeff\uffff\U0001f0a1"
    script = ScriptedGame("odd", ["me", "open"]).run(Join(Player("odd", name))).resign(0).finish()
    check_as_a_stranger_would(make_record(script.log))


def test_a_key_survives_being_written_down():
    key = SigningKey.generate()
    again = SigningKey.from_text(f"\ufeff {key.to_text()}\r\n")
    assert (again.key_id, again.public_key) == (key.key_id, key.public_key)
    assert key.key_id != SigningKey.generate().key_id
    assert key.to_text() not in repr(key)


@pytest.mark.parametrize("text", ["hunter2", "c2VjcmV0", "é" * 44, "Q" * 64])
def test_a_bad_key_is_refused_and_not_repeated(text):
    with pytest.raises(ValueError, match="32 bytes in Base64") as error:
        SigningKey.from_text(text)
    assert text not in str(error.value)


def test_only_a_whole_log_has_a_record():
    with pytest.raises(ValueError, match="finished"):
        make_record(log_of("gin")[:-1])
    with pytest.raises(ValueError, match="whole log"):
        KEY.sign_log(log_of("gin")[1:])


def test_an_old_record_verifies_among_newer_keys():
    newer = SigningKey.generate()
    keys = {newer.key_id: newer.public_key, KEY.key_id: KEY.public_key}
    assert verify(record_of("gin"), keys).signed_by == KEY.key_id


@pytest.mark.parametrize(
    ("signature", "words"),
    [
        (lambda real: None, "no signature"),
        (lambda real: "signed", "not a key_id and 64 bytes"),
        (lambda real: real | {"value": "AAAA"}, "not a key_id and 64 bytes"),
        (lambda real: real | {"note": 1}, "not a key_id and 64 bytes"),
        (lambda real: real | {"key_id": "other"}, 'key "other", which is not a given one'),
        (lambda real: record_of("silent")["signature"], "did not sign this content"),
    ],
)
def test_a_wrong_signature_fails_only_where_keys_are_given(signature, words):
    record = record_of("resigned")
    record["signature"] = signature(record["signature"])
    assert "signature" in verify(record).not_checked
    fault = verify(record, KEYS).fault
    assert fault.seq is None
    assert words in fault.reason


def test_a_changed_name_breaks_nothing_but_the_signature():
    record = record_of("resigned")
    first(record, "player_joined")["player"]["name"] = "somebody else"
    assert verify(record).ok
    assert "signature is wrong" in verify(record, KEYS).fault.reason
