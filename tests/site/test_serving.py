"""The server behind `patience serve`."""

import threading
from http.client import HTTPConnection

import pytest

from patience import PatienceError
from patience.site.server import listen


@pytest.fixture
def server():
    with listen(0) as listening:
        listening.site = {"index.html": b"page", "embed.js": b"js", "static/a/b.wasm": b"wasm"}
        listening.site |= {"guides/index.html": b"guides", "guides/spider.html": b"spider"}
        threading.Thread(target=listening.serve_forever, args=(0.01,)).start()
        yield listening
        listening.shutdown()


def get(server, path):
    connection = HTTPConnection("127.0.0.1", server.server_port)
    connection.request("GET", path)
    response = connection.getresponse()
    answer = response.status, response.headers, response.read()
    connection.close()
    return answer


def test_it_serves_the_site_on_loopback(server):
    assert server.server_address[0] == "127.0.0.1"
    status, headers, body = get(server, "/?game=castle")
    assert (status, headers["Cache-Control"], body) == (200, "no-cache", b"page")
    assert get(server, "/static/a/b.wasm")[1]["Content-Type"] == "application/wasm"
    assert get(server, "/embed.js")[1]["Access-Control-Allow-Origin"] == "*"


def test_it_finds_pages_as_other_hosts_do(server):
    assert get(server, "/guides/")[2] == b"guides"
    assert get(server, "/guides/spider")[2] == b"spider"
    status, headers, _ = get(server, "/guides?a=b")
    assert (status, headers["Location"]) == (302, "/guides/?a=b")


@pytest.mark.parametrize("path", ["/missing", "/static/", "/../build.py"])
def test_it_serves_nothing_else(server, path):
    assert get(server, path)[0] == 404


def test_a_port_in_use_is_named(server):
    with pytest.raises(PatienceError, match=f"port {server.server_port}: it is already in use"):
        listen(server.server_port)


def test_a_busy_usual_port_stops_it_as_the_saves_would_seem_gone_on_another(server, monkeypatch):
    monkeypatch.setattr("patience.site.server.USUAL_PORT", server.server_port)
    with pytest.raises(PatienceError, match=r"already in use.*--port.*saved games by port"):
        listen(None)
