import pytest

from rommi.domain.webhook_hosts import WebhookHosts

HOSTS = WebhookHosts.parse("Bot.Example:443, 127.0.0.1,[::1]:9000,")


@pytest.mark.parametrize(
    ("url", "endpoint"),
    [
        ("https://bot.example", (True, "bot.example", 443, "bot.example", "/")),
        (
            "HTTPS://BOT.example:443/A?b=%20",
            (True, "bot.example", 443, "BOT.example:443", "/A?b=%20"),
        ),
        ("http://127.0.0.1?a", (False, "127.0.0.1", 80, "127.0.0.1", "/?a")),
        ("http://127.0.0.1:65535//a", (False, "127.0.0.1", 65535, "127.0.0.1:65535", "//a")),
        ("http://[::1]:9000/", (False, "::1", 9000, "[::1]:9000", "/")),
    ],
)
def test_a_listed_host_may_be_called(url, endpoint):
    assert HOSTS.endpoint(url) == endpoint


@pytest.mark.parametrize(
    "url",
    [
        "http://bot.example",
        "https://bot.example:444",
        "https://a.bot.example",
        "https://bot.example.test",
        "http://localhost",
        "http://127.1",
        "http://2130706433",
        "http://0x7f.0.0.1",
        "http://[0::1]:9000",
    ],
)
def test_another_host_port_or_spelling_is_not_listed(url):
    with pytest.raises(ValueError, match="not listed"):
        HOSTS.endpoint(url)


@pytest.mark.parametrize(
    "url",
    [
        "bot.example",
        "ftp://127.0.0.1",
        "httpſ://bot.example",
        "https://bot.example.",
        "https://bot。example",
        "https://b%6ft.example",
        "https://user@bot.example",
        "https://bot.example\\@other.example",
        "https://bot.example#part",
        "https://bot.example/a b",
        "https://bot.example/é",
        "https://bot.example/\n",
        "http://127.0.0.1:0",
        "http://127.0.0.1:65536",
    ],
)
def test_an_odd_url_is_refused(url):
    with pytest.raises(ValueError, match="Must be http"):
        HOSTS.endpoint(url)


@pytest.mark.parametrize("text", ["*", "*.example", "https://bot.example", "a/b", "::1", "a:70000"])
def test_an_entry_is_a_host_with_or_without_a_port(text):
    with pytest.raises(ValueError, match="is not HOST or HOST:PORT"):
        WebhookHosts.parse(f"bot.example,{text}")
