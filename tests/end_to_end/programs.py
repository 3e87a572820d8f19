"""Runs the built programs, and makes topics for them."""
import json
import os
import pty
import pwd
import select
import shutil
import subprocess
import termios
import fcntl
import struct
import time
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PRIORFIX_BUILD", ROOT / "build" / "release"))
BIN = BUILD / "bin"
IS_SANITIZED = "-fsanitize" in (BUILD / "CMakeCache.txt").read_text()
SAMPLE = ROOT / "tests" / "sample" / "forum.json"
TRACEBACK = ROOT / "tests" / "sample" / "traceback.txt"
SCHEMAS = {path.name: json.loads(path.read_text()) for path in (ROOT / "schemas").glob("*.schema.json")}


def described(node):
    """The schemas allow new fields, but our own output must have none that they do not describe."""
    if isinstance(node, list):
        return [described(item) for item in node]
    if not isinstance(node, dict):
        return node
    closed = {key: described(value) for key, value in node.items()}
    return {**closed, "additionalProperties": False} if "properties" in node else closed


def conforms(reply, name, strict=True):
    store = described(SCHEMAS) if strict else SCHEMAS
    schema = store[f"{name}.schema.json"]
    jsonschema.Draft7Validator(schema, resolver=jsonschema.RefResolver("", schema, store)).validate(reply)
    return reply


class Programs:
    """The programs with one index and a home folder of their own."""

    def __init__(self, folder):
        self.folder = folder
        self.db = folder / "index"
        kept = {name: value for name, value in os.environ.items() if name.endswith(("SAN_OPTIONS", "LIBRARY_PATH"))}
        self.env = {**kept, "PATH": os.environ["PATH"], "HOME": str(folder), "PRIORFIX_DB": str(self.db),
                    "TERM": "xterm", "PRIORFIX_SEARCH_TIMEOUT": "60"}  # No result depends on the machine's speed.

    def start(self, program, *arguments, env=None, **options):
        return subprocess.Popen([BIN / program, *map(str, arguments)], env={**self.env, **(env or {})},
                                cwd=self.folder, **options)

    def run(self, program, *arguments, stdin="", status=0, **options):
        pipe = subprocess.PIPE
        with self.start(program, *arguments, stdin=pipe, stdout=pipe, stderr=pipe, **options) as process:
            try:
                out, err = process.communicate(stdin.encode() if isinstance(stdin, str) else stdin, timeout=200)
            finally:
                process.kill()
        done = subprocess.CompletedProcess(arguments, process.returncode, out.decode(), err.decode())
        assert done.returncode in (status if isinstance(status, tuple) else (status,)), done
        return done

    def index(self, *arguments, **options):
        return self.run("priorfix-index", *arguments, **options)

    def find(self, *arguments, **options):
        return self.run("priorfix", *arguments, **options)

    def add(self, *topics, forum="f", options=(), status=0):
        lines = "".join(json.dumps(one) + "\n" for one in topics)
        done = self.index("add", "--json", "--forum", forum, *options, "-", stdin=lines, status=status)
        return conforms(json.loads(done.stdout), "tally")

    def sync(self, *arguments, **options):
        return conforms(json.loads(self.index("sync", "--json", "--rate", "10000", *arguments, **options).stdout),
                        "tally")

    def exported(self):
        """Without what tells when and from where each was read."""
        def content(fields):
            return {key: value for key, value in fields.items() if key not in ("priorfix_read_at", "priorfix_forum")}
        lines = self.index("export", "--private").stdout.split("\n")[:-1]
        return [json.loads(line, object_hook=content) for line in lines if '"posts":[]' not in line]

    def sources(self):
        return [source for forum in self.status()["forums"] for source in forum["sources"]]

    def status(self):
        return conforms(json.loads(self.index("status", "--json").stdout), "status")

    def counts(self):
        status = self.status()
        return status["threads"], status["posts"], status["solved"]

    def match(self, paste, *arguments, status=0):
        done = self.find("match", "--json", *arguments, stdin=paste, status=status)
        return conforms(json.loads(done.stdout), "match")

    def search(self, *arguments):
        done = self.find("search", "--json", *arguments, status=(0, 1))
        reply = conforms(json.loads(done.stdout), "search")
        assert done.returncode == (0 if reply["results"] else 1)
        return reply

    def shown(self, name):
        return conforms(json.loads(self.find("show", "--json", name).stdout), "thread")

    def texts(self, name):
        return [post["text"] for post in self.shown(name)["posts"]]

    def found(self, *arguments):
        return [result["topic_id"] for result in self.search(*arguments)["results"]]

    def on_terminal(self, program, *arguments, typed=b"", after=b"", columns=80, env=None):
        """Returns the exit status and the screen. `typed` is sent once `after` has been printed."""
        ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 24, columns, 0, 0))
        process = self.start(program, *arguments, env=env, stdin=theirs, stdout=theirs, stderr=theirs,
                             start_new_session=True, preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        os.close(theirs)
        screen = b""
        try:
            while select.select([ours], [], [], 60)[0]:
                screen += os.read(ours, 65536)
                if typed and after in screen:
                    os.write(ours, typed)
                    typed = b""
        except OSError:  # The program has closed the terminal.
            pass
        status = process.wait(60)
        os.close(ours)
        return status, screen.decode().replace("\r\n", "\n")


class Nobody(Programs):
    """Runs copies of the programs as the user nobody, who may not be able to reach the build."""

    def __init__(self, folder):
        super().__init__(folder)
        self.env.pop("LSAN_OPTIONS", None)  # It names a file that this user may not read.
        self.env["ASAN_OPTIONS"] = self.env.get("ASAN_OPTIONS", "") + ":detect_leaks=0"

    def start(self, program, *arguments, **options):
        if not (self.folder / program).exists():
            shutil.copy(BIN / program, self.folder)
        user = pwd.getpwnam("nobody")
        return super().start(self.folder / program, *arguments, user=user.pw_uid, group=user.pw_gid, extra_groups=[],
                             **options)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def topic(id, title, *posts, **fields):
    """Each post is its HTML, or a dict of its fields."""
    made = []
    for number, post in enumerate(posts or ["<p>text</p>"], 1):
        stamp = f"2024-01-01T{number // 3600:02}:{number // 60 % 60:02}:{number % 60:02}.000Z"
        made.append({"id": id * 100000 + number, "topic_id": id, "post_number": number, "post_type": 1,
                     "username": "asker" if number == 1 else f"user{number}", "created_at": stamp, "updated_at": stamp,
                     **(post if isinstance(post, dict) else {"cooked": post})})
    return {"id": id, "title": title, "slug": f"topic-{id}", "created_at": "2024-01-01T00:00:00.000Z",
            "post_stream": {"posts": made, "stream": [post["id"] for post in made]}, **fields}


def code(text):
    return "<pre><code>" + text.replace("&", "&amp;").replace("<", "&lt;") + "</code></pre>"


def sample_topics():
    return json.loads(SAMPLE.read_text())
