"""One request to a receiver, however that answers."""

import ssl
import time
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rommi.domain.game.notices import Notice
from rommi.domain.store.outbox import Message
from rommi.domain.store.webhooks import SENDING_MS
from rommi.domain.webhook_hosts import WebhookHosts
from rommi.workers.webhooks import request
from tests.receiver import Receiver

SECRET = f"whsec_{'A' * 43}="


def send_to(receiver):
    endpoint = WebhookHosts.parse(receiver.host).endpoint(receiver.url)
    return request.send(endpoint, SECRET, Message(0, "a" * 16, Notice("ended", "b" * 16, 9))).status


def endless(start, piece, pause=0):
    def answer(stream):
        stream.write(start)
        while stream.write(piece):
            time.sleep(pause)

    return answer


@pytest.mark.parametrize(
    "answer",
    [
        endless(b"HTTP/1.1 200 OK\r\n", b"A: b\r\n" * 100),
        endless(b"", b"HTTP/1.1 102 Processing\r\n\r\n" * 100),
        lambda stream: stream.write(b"-ERR not HTTP\r\n\r\n"),
        lambda stream: None,
    ],
    ids=["endless headers", "endless interim answers", "not HTTP", "nothing"],
)
def test_an_answer_needs_a_status_within_its_first_bytes(answer):
    with Receiver() as receiver, pytest.raises(request.NoAnswer, match="cut off"):
        receiver.answers["/"] = [answer]
        send_to(receiver)


def test_the_body_of_an_answer_is_not_read():
    with Receiver() as receiver:
        receiver.answers["/"] = [endless(b"HTTP/1.1 200 OK\r\n\r\n", b"a" * 1000)]
        assert send_to(receiver) == 200


def test_a_receiver_has_the_time_that_the_specification_asks_for_within_its_lease():
    assert 15 <= request.TIMEOUT_SECONDS < SENDING_MS / 1000 <= 30


def test_an_answer_that_trickles_runs_out_of_time(monkeypatch):
    monkeypatch.setattr(request, "TIMEOUT_SECONDS", 0.3)
    with Receiver() as receiver, pytest.raises(request.NoAnswer, match="no answer within"):
        receiver.answers["/"] = [endless(b"HTTP/1.1 200 OK\r\nA: ", b"b", pause=0.02)]
        send_to(receiver)


@pytest.mark.parametrize(
    ("address", "trusted", "works"),
    [("127.0.0.1", True, True), ("127.0.0.1", False, False), ("127.0.0.2", True, False)],
)
def test_https_needs_a_trusted_certificate_for_the_host(
    tmp_path, monkeypatch, address, trusted, works
):
    (pem := tmp_path / "receiver.pem").write_bytes(self_signed(address))
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(pem)
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    request._tls_context.cache_clear()

    with Receiver(tls) as receiver:
        if works:
            assert send_to(receiver) == 204
        else:
            with pytest.raises(request.NoAnswer, match="CERTIFICATE_VERIFY_FAILED"):
                send_to(receiver)

    assert [call.verified(SECRET)["type"] for call in receiver.calls] == ["ended"] * works


def self_signed(address):
    key, name = Ed25519PrivateKey.generate(), x509.Name.from_rfc4514_string("CN=receiver")
    today, day = datetime.now(UTC), timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, today - day, today + day)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))]), False)
        .sign(key, None)
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private + certificate.public_bytes(pem)
