"""The programs' PATH holds only the fakes made here, so the real crontab and timers are out of reach."""
import json
import re
import shutil
import subprocess

import pytest

from programs import BIN, topic

AWKWARD = """my "odd" 100% index's $HOME \\ \\%n é"""
SYSTEMCTL = 'echo "$*" >> "$HOME/systemctl.log"'
CRONTAB = """if [ "$1" = - ]; then /bin/cat > "$HOME/crontab"
elif [ -e "$HOME/crontab" ]; then /bin/cat "$HOME/crontab"
else echo "no crontab for you" >&2; exit 1; fi"""


def with_tools(programs, **tools):
    folder = programs.folder / "tools"
    folder.mkdir(exist_ok=True)
    for name, script in tools.items():
        (folder / name).write_text("#!/bin/sh\n" + script + "\n")
        (folder / name).chmod(0o755)
    programs.env["PATH"] = str(folder)
    (programs.folder / "a.json").write_text(json.dumps(topic(1, "Walrus")))
    programs.index("add", "a.json")
    return programs


def awkward_program(programs):
    (programs.folder / AWKWARD).mkdir()
    return shutil.copy(BIN / "priorfix-index", programs.folder / AWKWARD)


def units(programs):
    return sorted((programs.folder / ".config/systemd/user").glob("*"))


def verify(programs):
    """Returns the service as systemd understood it. Nothing is started."""
    done = subprocess.run(["systemd-analyze", "verify", "--man=no", *units(programs)], capture_output=True, text=True)
    assert done.returncode == 0 and "priorfix" not in done.stdout + done.stderr, done
    return subprocess.run(["systemd-analyze", "verify", "--man=no", units(programs)[0]], capture_output=True, text=True,
                          env={"SYSTEMD_LOG_LEVEL": "debug", "PATH": "/usr/bin:/bin"}).stdout


def test_a_timer_is_installed_shown_replaced_and_removed(fresh):
    with_tools(fresh, systemctl=SYSTEMCTL, crontab=CRONTAB)
    assert "no sync is scheduled" in fresh.index("schedule", status=1).stderr
    printed = fresh.index("schedule", "--every", "6h", "--print").stdout
    assert units(fresh) == [] and re.search(r"OnCalendar=\*-\*-\* 0/6:\d+\nPersistent=true", printed)
    fresh.index("schedule", "--every", "1d")
    assert "every 6h" in fresh.index("schedule", "--every", "6 Hours").stdout
    assert fresh.index("schedule").stdout == printed and len(units(fresh)) == 2
    timer = units(fresh)[1].name
    fresh.index("schedule", "--remove")
    log = (fresh.folder / "systemctl.log").read_text()
    assert f"--user enable --now {timer}" in log and f"--user disable --now {timer}" in log
    assert units(fresh) == [] and not (fresh.folder / "crontab").exists()


@pytest.mark.parametrize("every", ["15m", "1h", "6h", "daily", "1w", "90m", "2d"])
def test_systemd_accepts_the_units(fresh, every):
    with_tools(fresh, systemctl=SYSTEMCTL).index("schedule", "--every", every)
    assert f"sync --db {fresh.db}" in verify(fresh)


def test_awkward_paths_survive_in_a_unit(fresh):
    program = awkward_program(with_tools(fresh, systemctl=SYSTEMCTL))
    fresh.run(program, "schedule", "--every", "6h", "--db", AWKWARD + "/new\nline")
    [line] = re.findall(r"Command Line: (.*)", verify(fresh))
    # systemd shows each word as a shell would quote it, with `$$` still to be turned into `$`.
    words = [
        re.sub(r"\\(.)", lambda escape: "\n" if escape[1] == "n" else escape[1], quoted or plain).replace("$$", "$")
        for quoted, plain in re.findall(r'"((?:\\.|[^"\\])*)"|(\S+)', line)]
    assert words[-4:] == [program, "sync", "--db", f"{fresh.folder}/{AWKWARD}/new\nline"]


@pytest.mark.parametrize("escaped", [r"\\(%)", r"\\([%\\])"], ids=["cronie", "debian"])
def test_without_systemd_a_crontab_line_runs_the_sync(fresh, escaped):
    program = awkward_program(with_tools(fresh, systemctl="exit 1", crontab=CRONTAB))
    fresh.db = fresh.env["PRIORFIX_DB"] = str(fresh.db.rename(fresh.folder / AWKWARD / "index"))
    theirs = "MAILTO=me\n\n5 4 * * * backup # nightly\n"
    (fresh.folder / "crontab").write_text(theirs)
    fresh.run(program, "schedule", "--every", "30m")
    fresh.run(program, "schedule", "--every", "6h")
    line = fresh.index("schedule").stdout
    assert (fresh.folder / "crontab").read_text() == theirs + line and line.split()[1:5] == ["*/6", "*", "*", "*"]

    (fresh.folder / "a.json").write_text(json.dumps(topic(2, "Penguin")))
    assert not re.search(r"(?<!\\)%", line)
    subprocess.run(["/bin/sh", "-c", re.sub(escaped, r"\1", line.split(" ", 5)[5])], env={}, check=True)
    assert fresh.found("penguin") == [2]
    fresh.index("schedule", "--remove")
    assert (fresh.folder / "crontab").read_text() == theirs


def test_each_index_has_its_own_line(fresh):
    with_tools(fresh, crontab=CRONTAB).index("schedule", "--every", "1h")
    assert "nothing to refresh yet" in fresh.index("schedule", "--every", "1h", "--db", "second").stderr
    fresh.index("schedule", "--remove")
    [line] = (fresh.folder / "crontab").read_text().splitlines()
    assert f"'{fresh.folder}/second'" in line


@pytest.mark.parametrize("tools, every, words", [
    ({}, "6h", "no systemd user session and no crontab"),
    ({"crontab": '[ "$1" = -l ] && echo denied >&2 && exit 1; echo > "$HOME/crontab"'
      }, "6h", "cannot read your crontab"),
    ({"crontab": CRONTAB}, "5h", "cron cannot run something every 5h"),
    ({"crontab": CRONTAB}, "6", "with its unit"),
    ({"crontab": CRONTAB}, "0h", "with its unit"),
    ({"systemctl": '[ "$2" != enable ] || { echo refused >&2; exit 1; }'}, "6h", "failed: refused"), ])
def test_what_cannot_be_installed_is_said_and_leaves_nothing(fresh, tools, every, words):
    assert words in with_tools(fresh, **tools).index("schedule", "--every", every, status=2).stderr
    assert units(fresh) == [] and not (fresh.folder / "crontab").exists()


VARIABLES = {"https_proxy": "http://proxy.example:3128", "no_proxy": "a$b,100% 'c'", "XAPIAN_MAX_CHANGESETS": "10"}


def test_a_timer_takes_the_variables_along(fresh):
    with_tools(fresh, systemctl=SYSTEMCTL).index("schedule", "--every", "6h", env=VARIABLES)
    assert dict(re.findall(r"Environment: (\w+)=(.*)", verify(fresh))) == VARIABLES


def test_a_crontab_line_takes_the_variables_along(fresh):
    line = with_tools(fresh, crontab=CRONTAB).index("schedule", "--print", env=VARIABLES).stdout
    command = re.sub(r"\\%", "%", line.split(" ", 5)[5]).partition(f"'{BIN}")[0] + "/usr/bin/env"
    printed = subprocess.run(["/bin/sh", "-c", command], env={}, capture_output=True, text=True).stdout
    assert {f"{name}={value}" for name, value in VARIABLES.items()} <= set(printed.splitlines())


def test_a_proxy_s_password_is_not_written_down(fresh):
    done = with_tools(fresh, crontab=CRONTAB).index("schedule", "--every", "6h",
                                                    env={"https_proxy": "http://me:secret@proxy.example"})
    assert "https_proxy holds a login" in done.stderr
    assert "secret" not in done.stderr + (fresh.folder / "crontab").read_text()
