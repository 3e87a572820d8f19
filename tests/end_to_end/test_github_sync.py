"""`sync` of a repository, against a stand-in."""
import time

import pytest

from github_stand_in import GitHub
from samples import stamp

TOKEN = {"GH_ENTERPRISE_TOKEN": "ghp_walrus"}


@pytest.fixture
def github():
    stand_in = GitHub()
    for number in range(1, 6):
        stand_in.create(number, [100 + 10 * number + at for at in range(3)] if number < 3 else [])
    stand_in.create(6, pull_request={"url": "x"})
    yield stand_in
    stand_in.close()


def test_it_follows_pages_and_then_fetches_what_changed(fresh, github):
    assert fresh.sync(github.url + "/issues?q=x")["added"] == 5 and fresh.counts() == (5, 11, 0)
    assert fresh.search("cold")["results"][0]["forum"] == "shop-kiln"
    github.create(2, [120, 200], updated_at=stamp(200))
    github.requests.clear()
    assert fresh.sync()["updated"] == 1 and fresh.counts() == (5, 10, 0)
    assert all("since=" in path for path, _ in github.requests if "state=all" in path)


def test_deleted_and_transferred_issues_go(fresh, github):
    fresh.sync(github.url)
    github.gone = {1: 410, 2: 301}
    del github.issues[1], github.issues[2]
    assert fresh.sync()["removed"] == 2 and sorted(fresh.found("cold")) == [3, 4, 5]


def test_a_long_rate_limit_stops_the_run_and_the_next_resumes(fresh, github):
    used_up = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(time.time()) + 3000)}
    github.refusals = [("state=all.*after=2", (403, used_up, {"message": "API rate limit exceeded"}))]
    assert "set GH_ENTERPRISE_TOKEN" in fresh.index("sync", "--rate", "1000", github.url, status=2).stderr
    assert fresh.counts()[0] == 2 and fresh.sync()["added"] == 3


@pytest.mark.parametrize("refusal", [(403, {"Retry-After": "1"}, {"message": "secondary rate limit"}),
                                     (429, {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "1"}, {})])
def test_a_short_rate_limit_is_waited_out(fresh, github, refusal):
    github.refusals = [("/comments", refusal)]
    assert fresh.sync(github.url)["added"] == 5 and not github.refusals


def test_the_token_is_not_stored_and_goes_nowhere_else(fresh, github):
    elsewhere = GitHub()
    github.refusals = [("state=all", (200, {"Link": f'<{elsewhere.origin}/api/v3/x>; rel="next"'}, []))]
    done = fresh.index("sync", "--rate", "1000", github.url, env=TOKEN, status=2)
    elsewhere.close()
    assert "was not contacted" in done.stderr and not elsewhere.requests
    assert [token for _, token in github.requests] == [None, "Bearer ghp_walrus", "Bearer ghp_walrus"]
    fresh.sync(env=TOKEN)
    assert github.requests[-1][1] == "Bearer ghp_walrus"
    assert not any(b"ghp_walrus" in path.read_bytes() for path in fresh.db.rglob("*") if path.is_file())


def test_a_private_repository_needs_a_flag(fresh, github):
    github.about["private"] = True
    assert "--private" in fresh.index("sync", github.url, env=TOKEN, status=2).stderr
    assert fresh.sync("--private", github.url, env=TOKEN)["added"] == 5


def test_discussions_need_a_token(fresh, github):
    comments = [{"id": f"C{id}", "databaseId": id, "body": "Preheat.", "createdAt": stamp(id), "isAnswer": id == 301}
                for id in (300, 301)]
    github.about["has_discussions"] = True
    github.discussions = [{"id": f"D{number}", "number": number, "title": "Glaze", "body": "How?",
                           "url": f"{github.url}/discussions/{number}", "createdAt": stamp(number),
                           "updatedAt": stamp(number), "comments": comments} for number in (9, 8)]
    assert "need a token" in fresh.index("sync", "--rate", "1000", github.url).stderr
    github.refusals = [("graphql", (200, {"Retry-After": "1"}, {"errors": [{"type": "RATE_LIMITED"}]}))]
    assert fresh.sync(github.url, env=TOKEN)["added"] == 2 and fresh.counts() == (7, 17, 2)
    del github.discussions[1]
    assert fresh.sync(env=TOKEN)["removed"] == 1
