"""Pasting, copying and Back in Debian's Firefox, wherever that is installed. It is driven through Marionette."""
import json
import shutil
import socket
import subprocess

import pytest

from browser import CONTROL, PASTE
from programs import wait_until

FIREFOX = shutil.which("firefox-esr")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="no Firefox")
# Without names, it cannot reach its maker's services.
PREFERENCES = {"marionette.port": 0, "dom.events.testing.asyncClipboard": True, "network.dns.disabled": True}


class Firefox:
    def __init__(self, port):
        self.stream = socket.create_connection(("127.0.0.1", port), timeout=60).makefile("rwb")
        self.receive()
        self.ask("NewSession")

    def receive(self):
        size = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(size)))

    def ask(self, command, **parameters):
        request = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(request), request))
        self.stream.flush()
        *_, failure, reply = self.receive()
        assert not failure, failure
        return reply.get("value")

    def run(self, script, *arguments):
        return self.ask("ExecuteScript", script=script, args=arguments)

    def wait_for(self, selector, text):
        wait_until(lambda: text in self.run("const found = document.querySelector(arguments[0]);"
                                            "return found && found.offsetParent ? found.innerText : ''", selector), 30)

    def click(self, selector):
        self.ask("ElementClick", id=next(iter(self.ask("FindElement", using="css selector", value=selector).values())))

    def press_with_control(self, key):
        strokes = [("keyDown", CONTROL), ("keyDown", key), ("keyUp", key), ("keyUp", CONTROL)]
        self.ask("PerformActions", actions=[
            {"type": "key", "id": "keys", "actions": [{"type": kind, "value": value} for kind, value in strokes]}])

    def paste(self, text):
        self.run("return navigator.clipboard.writeText(arguments[0])", text)
        self.press_with_control("v")


@pytest.fixture
def firefox(tmp_path):
    (tmp_path / "user.js").write_text("".join(f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
                                              for name, value in PREFERENCES.items()))
    port = tmp_path / "MarionetteActivePort"
    with subprocess.Popen([FIREFOX, "--headless", "--marionette", "--profile", tmp_path], env={"HOME": tmp_path},
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: port.exists() and port.read_text())
            yield Firefox(int(port.read_text()))
        finally:
            process.terminate()


def test_pasting_copying_and_back(sample, web, firefox):
    firefox.ask("Navigate", url=web(sample).url)
    firefox.wait_for(".examples", "Try this error")
    firefox.paste(PASTE)
    firefox.wait_for(".understood", "mat1")
    for second in "KeyError: 'walrus'\n", "step 1 done\n" * 5000 + "KeyError: 'walrus'\n":
        firefox.click("#box")
        firefox.paste(second)
        firefox.wait_for(".understood", "walrus")
        firefox.press_with_control("z")
        firefox.wait_for(".understood", "mat1")

    firefox.click(".answer .code button")
    assert firefox.run("return navigator.clipboard.readText()").startswith("self.pool = nn.AdaptiveAvgPool2d")
    firefox.click(".result h2 a")
    firefox.wait_for("#thread .accepted", "The first linear layer does.")
    for command in "Back", "Refresh":
        firefox.ask(command)
        firefox.wait_for(".understood", "mat1")
