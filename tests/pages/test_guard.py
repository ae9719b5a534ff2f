"""Who may ask for what, and how much."""

import asyncio
import io
import re
import socket

import aiohttp
import pytest

from duelstation.pages import connections, hub
from duelstation.pages.commands import COMMANDS
from duelstation.pages.guard import is_own_host
from duelstation.pages.throttle import ALL, EACH, Throttle

POSTS = [*(f"do/{name}" for name in COMMANDS), "remote/press", "upload", "sign-out"]
GETS = [
    *(f"list/{name}" for name in ("roster", "games", "game", "standings")),
    "download/records",
    "live",
]


def wrong(site):
    return {"pin": "000000" if site.pin != "000000" else "111111"}


def refusal(phone, path, **options):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
        phone.watch(path, **options)
    return refused.value.status


def test_nothing_of_the_organisers_is_open_without_the_pin(site):
    phone = site.phone()
    forged = {"Cookie": "duelstation=guess"}
    assert {phone.get(path, forged).status for path in GETS} == {401}
    assert {phone.post(path, {}).status for path in POSTS} == {401}
    assert refusal(phone, "/organiser/live?remote") == 401
    assert phone.get("session").json == {"signed_in": False}


def test_the_audience_can_only_listen(site):
    phone = site.phone()
    assert [phone.post(path, {}).status for path in ("/", "/live")] == [405, 405]
    watch = phone.watch("/live?remote")
    site.finish(watch.socket.send_json({"button": "HIT"}))
    site.until(lambda: watch.is_closed)
    assert site.session.inputs == 0 and "remote" not in watch.parts


def test_the_cookie_is_for_this_site_alone_until_it_signs_out(site):
    phone = site.phone()
    cookie = phone.post("sign-in", {"pin": f"{site.pin[:3]} {site.pin[3:]}"}).headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Strict" in cookie
    assert phone.get("session").json == {"signed_in": True}
    assert [phone.post("sign-out").status for _ in range(2)] == [200, 401]
    assert phone.get("list/roster", {"Cookie": cookie.split(";")[0]}).status == 401


def test_other_sites_cannot_post_or_listen_even_with_the_cookie(site):
    phone = site.organiser()
    origins = ["http://other.example", "null", "http://127.0.0.1:1", f"{site.url}.other.example"]
    for headers in [{}, *({"Origin": origin} for origin in origins)]:
        assert phone.post("remote/press", phone.aim(button="HIT"), headers).status == 403
        assert phone.post("sign-in", {"pin": site.pin}, headers).status == 403
    for origin in origins:
        assert phone.get("list/roster", {"Origin": origin}).status == 403
        assert refusal(phone, "/live", origin=origin) == 403
        assert refusal(phone, "/organiser/live", origin=origin) == 403
    assert site.session.inputs == 0


def test_a_name_pointed_at_the_station_is_refused(site):
    phone, host = site.organiser(), f"rebound.example:{site.port}"
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert {phone.get(path, headers).status for path in ("/", "/live", "list/roster")} == {403}
    assert phone.post("sign-in", {"pin": site.pin}, headers).status == 403


def test_only_addresses_and_the_machines_own_names_are_hosts(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Barn")
    good = ["10.42.0.1:8080", "10.42.0.1", "[::1]:8080", "localhost:80", "BARN.local.:8080", "barn"]
    bad = ["", "10.42.0.1.example", "barn.example", "a@10.42.0.1", "10.42.0.1; script-src *"]
    assert [host for host in good + bad if is_own_host(host)] == good


def test_the_pages_carry_a_strict_policy_and_use_only_local_files(site):
    phone, seen, due = site.phone(), set(), ["/", "/organiser"]
    while due:
        reply = phone.get(due.pop())
        policy = reply.headers["Content-Security-Policy"]
        assert reply.status == 200 and "unsafe" not in policy
        assert "script-src 'self';" in policy and "frame-ancestors 'none'" in policy
        assert reply.headers["X-Content-Type-Options"] == "nosniff"
        assert "Access-Control-Allow-Origin" not in reply.headers
        if reply.headers["Content-Type"].startswith("text"):
            text = reply.body.decode()
            assert not re.search(r"https?://(?!www.w3.org/2000/svg)|innerHTML|Date\b", text)
            files = set(re.findall(r"(?:static/|\./|url\()([\w-]+\.\w+)", text)) - seen
            seen |= files
            due += [f"/static/{file}" for file in files]
    assert {"Rye.woff", "colours.css", "typing.js"} <= seen
    assert b"--brass: #e8b04e" in phone.get("/static/colours.css").body
    tag = phone.get("/").headers["ETag"]
    assert phone.get("/", {"If-None-Match": tag}).status == 304
    assert phone.get("/static/..%2Fkeys.py").status == 404


def test_wrong_pins_sent_at_once_are_limited_and_lock_out_no_organiser(site):
    organiser, phone = site.organiser(), site.phone()

    async def guess():
        tries = (phone.request("POST", "sign-in", json=wrong(site)) for _ in range(12))
        return sorted(reply.status for reply in await asyncio.gather(*tries))

    assert site.finish(guess()) == [401] * EACH.burst + [429] * (12 - EACH.burst)
    assert "try again in 30 s" in phone.post("sign-in", {"pin": site.pin}).error
    assert organiser.command("save-player", name="Doc").status == 200
    site.driver.now += EACH.seconds
    assert phone.post("sign-in", {"pin": site.pin}).status == 200


def test_a_new_pin_lifts_the_limit(site):
    phone = site.phone()
    assert [phone.post("sign-in", wrong(site)).status for _ in range(6)][-1] == 429
    site.keys.renew()
    assert phone.post("sign-in", {"pin": site.pin}).status == 200


def test_one_guesser_holds_up_nobody_else_and_many_share_one_limit():
    now, guesses = 0, 0
    throttle = Throttle(lambda: now)
    for now in range(600):  # noqa: B007
        while not throttle.wait("one"):
            throttle.count("one")
        assert not throttle.wait("other")
    throttle.forgive()
    for now in range(3600):
        while not throttle.wait(address := f"{now} {guesses}"):
            throttle.count(address)
            guesses += 1
    assert guesses == ALL.burst + 3599 // ALL.seconds


def test_large_requests_are_refused(site):
    async def endless():
        for _ in range(3):
            yield b" " * 65536

    phone = site.organiser()
    assert phone.post("sign-in", {"pin": "1" * 300}).status == 413
    assert "limit of 128 kB" in phone.post("do/void", data=endless()).error
    reply = phone.post("upload?name=big.csv", data=io.BytesIO(b"a" * 5_000_001))
    assert reply.error == "big.csv is larger than the limit of 5 MB."


def test_a_full_house_is_refused_but_an_organiser_is_not(site, monkeypatch):
    monkeypatch.setattr(hub, "MOST_VIEWERS", 2)
    phone = site.phone()
    first, _ = phone.watch(), phone.watch()
    assert refusal(phone, "/live") == 503
    assert site.organiser().remote()
    site.finish(first.socket.close())
    site.until(lambda: phone.get("/live").status != 503)
    assert phone.watch().texts


def is_dropped(connection):
    try:
        return connection.recv(1, socket.MSG_DONTWAIT) == b""
    except OSError as error:
        return not isinstance(error, BlockingIOError)


@pytest.mark.parametrize("limit", ["MOST_CONNECTIONS", "MOST_FROM_ONE_ADDRESS"])
def test_connections_are_limited_and_silent_ones_make_way(site, monkeypatch, limit):
    monkeypatch.setattr(connections, limit, 3)
    monkeypatch.setattr(connections, "is_this_machine", lambda _: False)
    watch = site.phone().watch()
    silent = [socket.create_connection(("127.0.0.1", site.port)) for _ in range(3)]
    site.until(lambda: is_dropped(silent[2]))
    assert not is_dropped(silent[0]) and not is_dropped(silent[1])
    site.driver.now += connections.IDLE_SECONDS + 1
    site.until(lambda: all(map(is_dropped, silent)))
    assert site.phone().get("/").status == 200 and not watch.is_closed
    for connection in silent:
        connection.close()


FOREIGN_COOKIES = ['cart={"id": 1}', "nameless", "a b=c", 'open="quote', "a(b)=1", "é=é", "path=/"]
FOREIGN_COOKIES += ["$x=1", "=", "duelstation=other", "my-duelstation=1", "big=" + "x" * 20_000]


def test_only_our_own_cookie_matters(site):
    ours = f"duelstation={site.keys.sign_in(site.pin)}"

    def ask(cookies):
        request = f"GET /organiser/list/roster HTTP/1.0\r\nHost: 127.0.0.1\r\nCookie: {cookies}"

        async def status():
            reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
            writer.write(f"{request}\r\n\r\n".encode("latin-1"))
            line = await reader.readline()
            writer.close()
            return int(line.split()[1])

        return site.finish(status())

    for foreign in FOREIGN_COOKIES:
        answers = ask(f"{foreign}; {ours}"), ask(f"{ours}; {foreign}"), ask(foreign)
        assert answers == (200, 200, 401), foreign[:20]
