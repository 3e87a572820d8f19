"""How a sync treats the forum and the user's key. Times are only checked from below."""
import gzip
import time

import pytest

from programs import wait_until
from stand_in import posts_of

KEY = "0123456789abcdef0123456789abcdef"


def times_of_requests(forum, replies=()):
    """The first requests for topic 1 get `replies`."""
    times, waiting = [], list(replies)

    def fault(path):
        times.append((path, time.monotonic()))
        return waiting.pop(0) if path == "/t/1.json" and waiting else None

    forum.fault = fault
    return times


def test_the_default_rate_is_inside_the_limits_of_discourse(fresh, serve):
    forum = serve(1, has_sitemap=False)
    times = times_of_requests(forum)
    fresh.index("sync", forum.url)
    assert (len(times) - 1) / (times[-1][1] - times[0][1]) < 200 / 60


@pytest.mark.parametrize("refusal, seconds", [
    ((429, "Slow down, too many requests from this IP address.", {"Retry-After": 2}), 2),
    ((429, {"errors": ["Too many."], "error_type": "rate_limit", "extras": {"wait_seconds": 2}}), 2),
    ((429, "<html>429 Too Many Requests</html>"), 1),
    ((503, "", {"Retry-After": 1}), 1),
    ((200, "{", {"Content-Length": 50, "Connection": "close"}), 0.04),
])
def test_it_waits_and_asks_again(fresh, serve, refusal, seconds):
    forum = serve(2)
    times = times_of_requests(forum, [refusal])
    assert fresh.sync(forum.url)["added"] == 2
    at = [path for path, _ in times].index("/t/1.json")
    assert times[at + 1][0] == "/t/1.json" and times[at + 1][1] - times[at][1] >= seconds


def test_a_long_wait_ends_the_run_and_keeps_what_came(fresh, serve):
    forum = serve(5)
    times_of_requests(forum, [(429, "", {"Retry-After": 4000})])
    assert fresh.sync(forum.url, status=2)["added"] == 4 and forum.requests[-1] == "/t/1.json"
    assert "no more requests for 4,000 seconds" in fresh.sources()[0]["last_error"]
    assert fresh.sync()["added"] == 1


def test_a_reply_that_hangs_or_never_ends_is_given_up(fresh, serve):
    forum = serve(3)
    huge = (200, gzip.compress(b" " * (65 << 20), 1), {"Content-Encoding": "gzip"})
    forum.fault = lambda path: huge if path == "/t/1.json" else (
        path == "/t/2.json" and forum.requests.count(path) == 1 and time.sleep(3))
    done = fresh.index("sync", forum.url, "--rate", "10000", "--timeout", "1", status=2)
    assert "/t/1: a reply is larger than the limit of 64 MiB" in done.stderr
    assert fresh.counts()[0] == 2 and forum.fetched().count(2) >= 2


def test_robots_txt_is_obeyed_from_the_root_of_the_host(fresh, serve):
    forum = serve(3, folder="/forum", robots="User-agent: *\nDisallow: /forum/\n")
    assert "robots.txt disallows /forum/latest.json" in fresh.index("sync", forum.url, status=2).stderr
    assert forum.requests == ["/robots.txt"] and fresh.status()["forums"] == []
    forum.robots = "User-agent: priorfix\nDisallow: /forum/t/2.\nDisallow: /*sitemap\nCrawl-delay: 0.1\n"
    times = times_of_requests(forum)
    assert fresh.sync(forum.url)["added"] == 2
    assert not any("sitemap" in path or "/t/2" in path for path in forum.requests)
    assert times[-1][1] - times[0][1] >= 0.09 * (len(times) - 1)
    assert fresh.sync(forum.url, "--ignore-robots")["added"] == 1


def test_no_redirect_leads_to_another_host(fresh, serve):
    forum, elsewhere = serve(3, key=KEY), serve(3)
    forum.fault = lambda path: path == "/t/2.json" and (302, "", {"Location": elsewhere.url + path})
    assert fresh.sync(forum.url, env={"PRIORFIX_API_KEY": KEY})["added"] == 2
    forum.fault = lambda path: (301, "", {"Location": elsewhere.url + path})
    assert "redirects to " + elsewhere.url in fresh.index("sync", env={"PRIORFIX_API_KEY": KEY}, status=2).stderr
    assert elsewhere.requests == []


def test_a_key_opens_the_forum_but_only_public_topics_are_kept(fresh, serve):
    forum = serve(2, key=KEY, login_required=True)
    forum.categories[2] = {"name": "Staff", "slug": "staff", "read_restricted": True}
    forum.create(3, category_id=2)
    forum.create(4, visible=False)
    forum.reply(1, "secret", post_type=4)
    forum.reply(1, "secret", hidden=True)
    assert "give an API key" in fresh.index("sync", forum.url, "--rate", "10000", status=2).stderr
    fresh.sync(forum.url, env={"PRIORFIX_API_KEY": KEY, "PRIORFIX_API_USERNAME": "system"})
    assert fresh.counts() == (2, 2, 0) and forum.headers[-1]["Api-Username"] == "system"
    backup = fresh.index("export", "--private").stdout
    assert "secret" not in backup and "Staff" not in backup and backup and fresh.index("export").stdout == ""
    forum.topics[2]["category_id"] = 2
    assert fresh.sync(env={"PRIORFIX_API_KEY": KEY})["removed"] == 1


@pytest.mark.parametrize("content, header", [
    (KEY.encode(), "Api-Key"),
    (f"\r\napi-key: {KEY}\r\nApi-Username: system\r\n".encode("utf-8-sig"), "Api-Key"),
    (f"User-Api-Key: {KEY}\r\nUser-Api-Client-Id: me\r\n".encode("utf-16"), "User-Api-Key"),
])
def test_a_key_file_is_remembered_and_the_key_is_not(fresh, serve, content, header):
    forum = serve(1, key=KEY, login_required=True)
    (fresh.folder / "key").write_bytes(content)
    fresh.sync(forum.url, "--key-file", "key")
    posts_of(forum.topics[1])[0]["accepted_answer"] = True
    assert fresh.sync()["updated"] == 1 and forum.headers[-1][header] == KEY
    forum.key = "revoked"
    done = fresh.index("sync", status=2)
    assert "check the API key" in done.stderr and KEY not in done.stderr + fresh.index("status").stdout
    assert not any(KEY.encode() in file.read_bytes() for file in fresh.db.rglob("*") if file.is_file())


def test_the_key_in_the_environment_only_goes_to_its_own_forum(fresh, serve):
    private, public = serve(1, key=KEY, login_required=True), serve(1)
    fresh.sync(private.url, env={"PRIORFIX_API_KEY": KEY})
    fresh.sync(public.url, "--forum", "public")
    fresh.sync("--forum", "public", env={"PRIORFIX_API_KEY": KEY})
    fresh.sync(env={"PRIORFIX_API_KEY": KEY})
    assert not any("Api-Key" in headers for headers in public.headers)


@pytest.mark.parametrize("arguments, words", [
    (["ftp://127.0.0.1"], "not a forum's address"),
    (["http://me:secret@127.0.0.1"], "cannot hold a user name"),
    (["--rate", "fast"], "--rate takes"),
    (["--rate", "0"], "--rate takes"),
    (["."], "is a file or folder"),
    ([], "there is no index"),
])
def test_bad_arguments_are_named(fresh, arguments, words):
    assert words in fresh.index("sync", *arguments, status=2).stderr and not fresh.db.exists()


def test_a_key_brings_in_no_title_of_a_restricted_topic(fresh, serve):
    forum = serve(2, key=KEY)
    forum.categories[2] = {"name": "Staff", "slug": "staff", "read_restricted": True}
    forum.create(3, category_id=2, slug="secret-plans")
    forum.create(4, category_id=2, slug="secret-salaries")
    forum.topics[3]["title"], forum.topics[4]["title"] = "Secret plans", "Secret salaries"
    forum.link(3, 1), forum.link(2, 4)
    fresh.sync(forum.url, env={"PRIORFIX_API_KEY": KEY})
    assert fresh.counts()[0] == 2 and "secret" not in fresh.index("export").stdout.lower()


def test_the_key_goes_only_to_the_forum_s_own_routes(fresh, serve):
    forum = serve(2, key=KEY, folder="/forum")
    forum.fault = lambda path: path == "/forum/t/2.json" and (302, "", {"Location": "/shop/"})
    fresh.sync(forum.url, env={"PRIORFIX_API_KEY": KEY})
    assert {path for path, headers in zip(forum.requests, forum.headers) if "Api-Key" not in headers} == {
        "/robots.txt", "/shop/", "/forum/latest.json"}  # The last shows whether it needs a login.


def test_a_key_takes_under_a_third_of_the_site_s_budget(fresh, serve):
    forum = serve(1, key=KEY)
    times = times_of_requests(forum)
    with fresh.start("priorfix-index", "sync", forum.url, env={"PRIORFIX_API_KEY": KEY}) as sync:
        wait_until(lambda: len(times) >= 2)
        sync.kill()
    assert times[1][1] - times[0][1] >= 2


def test_a_robots_txt_on_another_host_does_not_mean_allowed(fresh, serve):
    forum, elsewhere = serve(1), serve()
    forum.fault = lambda path: path == "/robots.txt" and (301, "", {"Location": elsewhere.url + path})
    assert "--ignore-robots" in fresh.index("sync", forum.url, status=2).stderr
    assert forum.requests == ["/robots.txt"] and elsewhere.requests == []
    assert fresh.sync(forum.url, "--ignore-robots")["added"] == 1
