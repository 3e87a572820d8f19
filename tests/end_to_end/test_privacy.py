"""Private text and keys reach nobody else."""
import json
import shutil
import subprocess
import tarfile

import pytest

from github_stand_in import GitHub
from programs import code, topic
from samples import COLD, comment, issue, write

NOTE = f"# Cold kiln\n\n    {COLD}\n\nThe door code is hunter2.\n"
KEY = "0123456789abcdef"


@pytest.fixture
def mixed(fresh):
    """A public forum whose answer leads into a private repository, and a note."""
    link = '<p>See <a href="https://github.com/shop/kiln/issues/1">this issue</a>, and close the door.</p>'
    fresh.add(topic(1, "Frozen", code(COLD), {"cooked": link, "accepted_answer": True}),
              options=["--url", "https://f.example"])
    secret = issue(1, comment_data=[comment(70, 1, "You need to set the code to swordfish.")])
    fresh.index("add", "--private", write(fresh, {"1.json": secret}))
    fresh.index("add", "--notes", write(fresh, {"kiln.md": NOTE}, "runbook"))
    return fresh


def holds_secrets(text):
    return [word for word in ("hunter2", "swordfish") if word in text]


def test_export_leaves_private_sources_out_and_says_so(mixed):
    done = mixed.index("export")
    assert done.stdout.count("\n") == 1 and not holds_secrets(done.stdout)
    assert "1 thread of runbook, 1 thread of shop-kiln" in done.stderr and "--private" in done.stderr
    assert mixed.index("export", "--forum", "runbook").stdout == ""
    assert [forum.get("private") for forum in mixed.status()["forums"]] == [None, True, True]


def test_a_backup_holds_them_without_a_path_and_they_stay_private(mixed, other):
    done = mixed.index("export", "--private")
    assert len(holds_secrets(done.stdout)) == 2 and str(mixed.folder) not in done.stdout and done.stderr == ""
    other.index("add", "-", stdin=done.stdout)
    assert other.index("export").stdout == mixed.index("export").stdout and other.db.stat().st_mode & 0o077 == 0
    assert "3 unchanged" in mixed.index("add", "-", stdin=done.stdout).stdout


def test_a_note_in_a_public_forum_is_still_private(fresh):
    fresh.add(topic(1, "Frozen", code(COLD)))
    fresh.index("add", "--notes", "--forum", "f", write(fresh, {"kiln.md": NOTE}))
    for done in fresh.index("export"), fresh.find("--markdown", stdin=COLD):
        assert "Frozen" in done.stdout and not holds_secrets(done.stdout)


def test_a_private_folder_stays_private_as_it_grows(mixed):
    write(mixed, {"2.json": issue(1, body="swordfish", repository="https://github.com/shop/loom")})
    assert mixed.sync()["added"] == 1 and not holds_secrets(mixed.index("export").stdout)


def test_markdown_for_other_people_holds_no_private_text(mixed, web):
    assert len(holds_secrets(mixed.find("--markdown", "--private", stdin=COLD).stdout)) == 2
    reply = mixed.find("--markdown", "--limit", "1", stdin=COLD).stdout
    assert "close the door" in reply and not holds_secrets(reply)
    served = web(mixed).json("match", "/api/match?markdown=1&limit=3", COLD)
    assert served["markdown"] == reply and sum("private" in result for result in served["results"]) == 2
    assert COLD not in mixed.find("similar", "--markdown", "shop-kiln:1").stdout
    assert "1 thread matches" in mixed.find("--markdown", "--filter", "forum:runbook", stdin=COLD, status=1).stdout


def test_markdown_masks_what_it_repeats_of_the_paste(fresh):
    fresh.add(topic(1, "Frozen", code(COLD)))
    paste = f"{COLD} (postgres://me:s3cret@db/x, {fresh.folder}/kiln.toml)"
    assert f"{COLD} (postgres://me:***@db/x, ~/kiln.toml)" in fresh.find("--markdown", stdin=paste,
                                                                         status=(0, 1)).stdout


def is_open(programs, bits=0o077):
    return any(path.stat().st_mode & bits for path in [programs.db, *programs.db.rglob("*")])


@pytest.mark.parametrize("closed, mode", [("runbook/kiln.md", 0o600), ("runbook", 0o700)])
def test_an_index_is_no_more_open_than_its_notes(shared, closed, mode):
    programs, nobody = shared
    programs.index("add", "--notes", write(programs, {"kiln.md": NOTE}, "runbook"))
    assert "hunter2" in nobody.find(stdin=COLD).stdout
    (programs.folder / closed).chmod(mode)
    for command in ["sync"], ["rebuild"], ["compact"]:
        programs.index(*command)
        assert not is_open(programs)
    assert "permission denied" in nobody.find(stdin=COLD, status=2).stderr


def test_a_group_that_reads_the_notes_can_read_the_index(shared):
    programs, _ = shared
    (write(programs, {"kiln.md": NOTE}) / "kiln.md").chmod(0o640)
    programs.index("add", "--notes", "data")
    assert programs.db.stat().st_mode & 0o777 == 0o750
    shutil.chown(programs.folder / "data/kiln.md", group="nogroup")
    programs.sync()
    assert not is_open(programs)


def test_notes_are_only_the_folder_s_own_markdown(fresh):
    write(fresh, {"hr.md": "outside", ".secret/a.md": "packed"}, "private")
    folder = write(fresh, {"kiln.md": NOTE, "prod.env": "plain", "id_ed25519": "plain", ".gitignore": "mine.md",
                           "mine.md": "ignored", "node_modules/p/README.md": "vendored"}, "runbook")
    (folder / "link").symlink_to("../private")
    with tarfile.open(folder / "old.tgz", "w:gz") as archive:
        archive.add(fresh.folder / "private/.secret", ".secret")
    deep = [folder / name for name in ("kiln.md", "link/hr.md", "mine.md", "node_modules/p/README.md")]
    for paths in [folder], sorted(folder.glob("[!.]*")), deep, [folder, *deep]:
        shutil.rmtree(fresh.db, ignore_errors=True)
        assert "git ignores it" in fresh.index("add", "--notes", *paths).stderr
        assert [one["title"] for one in fresh.exported()] == ["Cold kiln"]
    assert "no Markdown" in fresh.index("add", "--notes", folder / "prod.env", status=2).stderr


def test_sync_judges_the_paths_of_a_glob_again(fresh):
    folder = write(fresh, {"a.md": "# A", "b.md": "# B"})
    fresh.index("add", "--notes", *folder.iterdir())
    write(fresh, {".gitignore": "b.md"})
    assert "b.md, and took it out of the index: git ignores it" in fresh.index("sync").stderr
    assert [one["title"] for one in fresh.exported()] == ["A"]


def test_notes_need_no_home_folder(shared):
    programs, nobody = shared
    for name, owner in ("index", "nobody"), ("home", "root"):
        (programs.folder / name).mkdir(0o700)
        shutil.chown(programs.folder / name, owner)
    nobody.index("add", "--notes", write(programs, {"a.md": NOTE}), env={"HOME": str(programs.folder / "home")})
    assert nobody.counts()[0] == 1


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_the_rules_of_the_repository_around_the_notes_count(fresh):
    folder = write(fresh, {".gitignore": "*.local.md\n/drafts/\n", "docs/a.md": "# A", "docs/b.local.md": "# B",
                           "docs/c.local.md": "# C", "docs/d.md": "# D", "drafts/e.md": "# E"})
    for command in ["init", "-q"], ["add", "-f", "docs/c.local.md"]:
        subprocess.run(["git", *command], cwd=folder, check=True, env=fresh.env)
    fresh.index("add", "--notes", folder / "docs")
    fresh.index("add", "--notes", folder / "drafts")
    assert sorted(one["title"] for one in fresh.exported()) == ["A", "C", "D", "E"]
    write(fresh, {".git/info/exclude": "d.md"})
    assert fresh.sync()["removed"] == 1


@pytest.mark.parametrize("category, fields", [
    ({"read_restricted": True}, {}), ({"permissions_params": {"staff": 1}}, {}),
    ({"permissions_params": {"staff": 1}}, {"category_id": 4}), ({}, {"deleted_at": "2024-01-02T00:00:00Z"}),
    ({}, {"visible": False})])
def test_discourse_s_own_export_brings_only_public_topics(fresh, category, fields):
    def raw(id, text, **more):
        return {"id": id, "title": text, "posts": [{"id": id, "post_number": 1, "raw": text}], **more}
    name = "hunter2" if category else "Open"
    categories = [{"id": 3, "name": name, **category}, {"id": 4, "name": name, "parent_category_id": 3},
                  {"id": 5, "name": "News", "permissions_params": {"everyone": 3, "staff": 1}}]
    topics = [raw(7, "hunter2", **{"category_id": 3, **fields}), raw(8, "Walrus", category_id=5)]
    fresh.add({"categories": categories, "topics": topics})
    assert fresh.found("walrus") == [8] and not holds_secrets(fresh.index("export", "--private").stdout)


@pytest.fixture
def github():
    stand_in = GitHub()
    stand_in.create(1)
    yield stand_in
    stand_in.close()


def test_a_private_repository_is_private(fresh, github):
    github.about["private"] = True
    fresh.sync("--private", github.url, env={"GITHUB_ENTERPRISE_TOKEN": KEY})
    assert fresh.counts()[0] == 1 and fresh.index("export").stdout == "" and not is_open(fresh)


def test_no_token_goes_to_a_host_that_it_was_not_given_for(fresh, github):
    for arguments in [github.url], []:
        fresh.sync(*arguments, env={"GH_TOKEN": KEY, "GITHUB_TOKEN": KEY})
    fresh.sync(env={"GH_ENTERPRISE_TOKEN": KEY})
    assert {token for _, token in github.requests} == {None}


def test_no_key_goes_over_plain_http_or_through_its_proxy(fresh, serve):
    proxy, forum = serve(), serve(1, key=KEY, login_required=True)
    env = {"PRIORFIX_API_KEY": KEY, "http_proxy": proxy.url}
    assert "never sent over plain http" in fresh.index("sync", "http://forum.example", env=env, status=2).stderr
    assert fresh.sync(forum.url, "--ignore-robots", env=env)["added"] == 1
    assert proxy.headers and not any("Api-Key" in headers for headers in proxy.headers)


def test_a_key_goes_only_to_the_forum_that_was_named_with_it(fresh, serve):
    forum, moved = serve(1, key=KEY), serve(1, key=KEY)
    fresh.sync(forum.url, "--forum", "f")
    fresh.sync(env={"PRIORFIX_API_KEY": "another-forums-key"})
    fresh.sync(forum.url, env={"PRIORFIX_API_KEY": KEY})
    assert "is not sent" in fresh.index("sync", env={"PRIORFIX_API_KEY": "another-forums-key"}).stderr
    fresh.sync(env={"PRIORFIX_API_KEY": KEY})
    assert {headers.get("Api-Key") for headers in forum.headers} == {None, KEY} and "Api-Key" in forum.headers[-1]
    fresh.index("rename", "f", "--url", moved.url)
    fresh.sync(env={"PRIORFIX_API_KEY": KEY})
    assert not any("Api-Key" in headers for headers in moved.headers)


@pytest.mark.parametrize("files", [
    {"XAPIANDB": "remote :touch ran"}, {"XAPIANDB": "auto inner", "inner": "remote :touch ran"},
    {"XAPIANDB": "auto generation-1\nremote :touch ran"}, {"XAPIANDB": "remote 127.0.0.1:PORT"},
    {"XAPIANDB": "auto generation-2", "generation-2": "remote :touch ran"},
    {"XAPIANDB": "auto generation-2", "generation-2/XAPIANDB": "remote :touch ran"}])
def test_a_folder_that_somebody_sent_runs_nothing(fresh, serve, files):
    host = serve()
    fresh.add(topic(1, "Walrus"))
    write(fresh, {name: text.replace("PORT", host.url.split(":")[-1]) for name, text in files.items()}, "index")
    (fresh.folder / "mine").write_text("auto index\n")
    for db in fresh.db, "mine":
        assert "cannot use the shard" not in fresh.find("search", "walrus", "--db", db, status=2).stderr
    assert not (fresh.folder / "ran").exists()


def test_a_stub_that_the_user_names_may_run_a_command(fresh, other):
    other.add(topic(1, "Walrus"))
    write(fresh, {"XAPIANDB": f"remote :xapian-progsrv {other.db}\n"}, "index")
    assert "give --db that file" in fresh.find("search", "walrus", status=2).stderr
    assert json.loads(fresh.find("search", "--json", "walrus", "--db", fresh.db / "XAPIANDB").stdout)["results"]
