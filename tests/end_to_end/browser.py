"""The page in headless Chromium. Without Chromium its tests are skipped, except in CI."""
import json
import os

import pytest

from programs import TRACEBACK, wait_until

CHROMIUM = "/usr/bin/chromium"
PASTE = TRACEBACK.read_text()
ENTER, ESCAPE, CONTROL, BACKSPACE = "\ue007", "\ue00c", "\ue009", "\ue003"

needs_chromium = pytest.mark.skipif(not os.path.exists(CHROMIUM) and not os.environ.get("CI"), reason="no Chromium")


class Page:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)
        self.settle()

    def reload(self):
        self.driver.refresh()
        self.settle()

    def settle(self):
        self.wait_for("#results:not([aria-busy]) > *, #posts:not([aria-busy]) > *")

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def resize(self, width, height):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                    {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def use_colours(self, scheme):
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                    {"features": [{"name": "prefers-color-scheme", "value": scheme}]})

    def shows_focus(self):
        return self.run("const {top, bottom} = document.activeElement.getBoundingClientRect();"
                        "return document.activeElement !== document.body && bottom > 0 && top < innerHeight")

    def texts(self, selector):
        return self.driver.execute_script(
            "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
            ".map(e => e.innerText)", selector)

    def wait_for(self, selector, text=""):
        wait_until(lambda: any(text in one for one in self.texts(selector)), 30)

    def click(self, selector, text=""):
        self.wait_for(selector, text)
        next(one for one in self.driver.find_elements("css selector", selector)
             if one.is_displayed() and text in one.text).click()

    def press(self, *keys):
        self.driver.switch_to.active_element.send_keys(*keys)

    def paste(self, text):
        """Through the clipboard, in place of what the box holds."""
        self.click("#box")
        self.press(CONTROL, "a")
        self.paste_here(text)

    def paste_here(self, text):
        self.run("return navigator.clipboard.writeText(arguments[0])", text)
        self.press(CONTROL, "v")

    def value(self):
        """Of what has the focus."""
        return self.driver.switch_to.active_element.get_property("value")

    def clipboard(self):
        return self.driver.execute_script("return navigator.clipboard.readText()")

    def requested(self):
        """Every address that was fetched or shown since the last call."""
        events = [json.loads(entry["message"])["message"]["params"] for entry in self.driver.get_log("performance")]
        return [url for event in events if (url := event.get("request", event).get("url"))]


def start_chromium():
    from selenium import webdriver
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    for flag in ("--headless=new", "--disable-dev-shm-usage", "--disable-background-networking", "--no-proxy-server",
                 "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", *["--no-sandbox"] * (os.getuid() == 0)):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    driver = webdriver.Chrome(options=options, service=webdriver.chrome.service.Service("/usr/bin/chromedriver"))
    driver.execute_cdp_cmd("Browser.grantPermissions",
                           {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]})
    return driver
