"""The page in headless Chromium. Without Chromium these are skipped, except in CI."""
import html
import json
import os

import pytest

from programs import SAMPLE, TRACEBACK, code, topic, wait_until

CHROMIUM = "/usr/bin/chromium"
PASTE = TRACEBACK.read_text()
ENTER, ESCAPE, CONTROL = "\ue007", "\ue00c", "\ue009"

pytestmark = pytest.mark.skipif(not os.path.exists(CHROMIUM) and not os.environ.get("CI"), reason="no Chromium")


class Page:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)
        self.wait_for("#results > *, #thread > *")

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
        self.driver.execute_script("return navigator.clipboard.writeText(arguments[0])", text)
        self.press(CONTROL, "a", "v")

    def value(self):
        """Of what has the focus."""
        return self.driver.switch_to.active_element.get_property("value")

    def clipboard(self):
        return self.driver.execute_script("return navigator.clipboard.readText()")

    def requested(self):
        """Every address that was fetched or shown since the last call."""
        events = [json.loads(entry["message"])["message"]["params"] for entry in self.driver.get_log("performance")]
        return [url for event in events if (url := event.get("request", event).get("url"))]


@pytest.fixture(scope="module")
def browser():
    from selenium import webdriver
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    for flag in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--disable-background-networking",
                 "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(options=options, service=webdriver.chrome.service.Service("/usr/bin/chromedriver")) as driver:
        driver.execute_cdp_cmd("Browser.grantPermissions",
                               {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]})
        yield driver


@pytest.fixture
def page(browser):
    browser.get("about:blank")
    browser.set_window_size(1100, 900)
    page = Page(browser)
    page.requested()
    yield page
    assert [entry for entry in browser.get_log("browser") if entry["source"] != "network"] == []


def test_a_pasted_traceback_shows_its_accepted_answer(sample, web, page):
    server = web(sample)
    page.open(server.url)
    page.paste(PASTE)
    page.wait_for(".answer.accepted .post", "The first linear layer does.")
    assert "RuntimeError: mat1 and mat2 shapes cannot be multiplied (8x2048" in page.texts(".understood")[0]
    assert page.texts(".result .badge")[:2] == ["same error", "✓ solved"]
    assert all("shapes cannot be multiplied" in run and "x" not in run for run in page.texts(".comparison mark")[:1])

    page.click(".answer .code button")
    assert page.clipboard().startswith("self.pool = nn.AdaptiveAvgPool2d((7, 7))\nself.fc1")
    addresses = page.requested()
    assert addresses and all(url.startswith(server.url) and "mat1" not in url for url in addresses)


def test_markup_in_a_thread_or_a_paste_is_inert(fresh, web, page):
    markup = "<script>document.title='ran'</script><img src=x onerror=\"document.title='ran'\">"
    links = "<a href=\"javascript:document.title='ran'\">bad</a> <a href=\"https://a.example/\">good</a>"
    post = {"cooked": f"{markup}<p>{html.escape(markup)} {links}</p>", "username": markup, "accepted_answer": True}
    fresh.add(topic(1, markup, code(f"WalrusError: no fish in {markup}"), post, tags=[markup]))
    page.open(web(fresh).url)
    page.paste(f"WalrusError: no fish in {markup}")
    for view in (".answer", "#thread .accepted"):
        page.wait_for(f"{view} .post", markup)
        assert page.texts(f"{view} .post a") == ["good"] and "bad good" in page.texts(f"{view} .post")[0]
        assert page.driver.find_elements("css selector", "main script, main img, a[href^=javascript]") == []
        assert page.driver.title != "ran"
        if view == ".answer":
            page.click(".result h2 a", markup)


def test_keywords_have_an_address_and_a_pasted_line_has_none(sample, web, page):
    server = web(sample)
    page.open(server.url)
    page.press("cuda memory", ENTER)
    page.click("#solved")
    wait_until(lambda: page.driver.current_url == server.url + "?q=cuda+memory&solved=1")
    titles = page.texts(".result h2")
    assert titles == [one["title"] for one in sample.search("cuda memory status:solved")["results"]] != []
    page.open(page.driver.current_url)
    assert page.texts(".result h2") == titles

    page.paste("hunter2")
    page.wait_for(".notice", "No thread matches")
    assert not any("hunter2" in url for url in [*page.requested(), page.driver.current_url])


@pytest.mark.parametrize("line, is_pasted, is_error", [
    ("cuda error", False, False),
    ("RuntimeError: CUDA out of memory", False, True),
    ("RuntimeError: cuda status:solved", False, False),
    ("RuntimeError: cuda -docker", False, False),
    ("error:RuntimeError cuda", True, False),
    ("WalrusError: unknown option -fish", True, True),
    ("CUDA out of memory. Tried to allocate 20.00 MiB", True, True),
])
def test_one_line_is_an_error_or_keywords(sample, web, page, line, is_pasted, is_error):
    page.open(web(sample).url)
    page.paste(line) if is_pasted else page.press(line)
    page.press(ENTER)
    page.wait_for("#results:not([aria-busy]) .row", "Search as keywords" if is_error else "Match as an error")


def test_back_returns_to_earlier_questions_and_no_paste_is_stored(sample, web, page):
    server = web(sample)
    page.open(server.url + "?q=cuda")
    page.paste(PASTE)
    page.wait_for(".understood")
    assert "mat1" not in page.driver.execute_script("return JSON.stringify([history.state, document.title])")
    page.click("#clear")
    page.wait_for(".examples")
    page.driver.back()
    page.wait_for(".understood", "mat1")
    page.driver.back()
    page.wait_for(".row", "Copy link")
    assert (page.value(), page.driver.title) == ("cuda", "cuda · priorfix")


def test_a_long_log_is_matched_whole_and_shown_in_part(sample, web, page):
    page.open(web(sample).url)
    page.paste(PASTE + "1\n" * 200_000)
    page.wait_for(".understood", "mat1")
    assert len(page.value()) < 50_000 and page.texts("#shortened")


def test_more_matches_come_on_request(fresh, web, page):
    fresh.add(*(topic(id, f"Tank {id}", code("WalrusError: no fish left in the tank")) for id in range(1, 14)))
    page.open(web(fresh).url)
    page.paste("WalrusError: no fish left in the tank")
    page.wait_for(".row", "More than 10 matching threads")
    page.click("button", "Show more")
    page.wait_for(".result:focus-within")
    assert sorted(page.texts(".result h2")) == sorted(f"Tank {id}" for id in range(1, 14))


def test_filters_narrow_a_match(fresh, web, page):
    for forum, posts in [("a", []), ("b", [{"cooked": "fix", "accepted_answer": True}])]:
        fresh.add(topic(1, f"In {forum}", code("WalrusError: no fish left in the tank"), *posts), forum=forum)
    page.open(web(fresh).url)
    page.paste("WalrusError: no fish left in the tank")
    wait_until(lambda: len(page.texts(".result")) == 2)
    page.click("#solved")
    wait_until(lambda: page.texts(".result h2") == ["In b"])
    page.driver.find_element("css selector", "option[value=a]").click()
    page.wait_for(".notice", "The filters hide 2 matching threads")


def test_the_example_works_and_an_unknown_error_is_no_match(sample, web, page):
    page.open(web(sample).url)
    page.click("button", "Try this error")
    page.wait_for(".answer.accepted .post")
    page.paste('Traceback (most recent call last):\n  File "a.py", line 1, in feed\nWalrusError: no fish left')
    page.wait_for(".notice", "No known match")
    assert page.texts(".result") == []


def test_the_keyboard_reaches_a_thread_and_comes_back(sample, web, page):
    page.open(web(sample).url)
    page.paste(PASTE)
    page.wait_for(".answer .post")
    page.press(ESCAPE)
    page.press("a")
    assert page.texts(".answer .post") == []
    page.press(ENTER)
    page.wait_for("#thread .accepted", "The first linear layer does.")
    address = page.driver.current_url
    page.press(ESCAPE)
    page.wait_for(".result:focus-within")
    page.press(ENTER)
    page.wait_for("#thread .accepted")
    page.press("/")
    assert page.value() == PASTE
    page.open(address)
    assert len(page.texts("#thread article")) == 3


def test_trouble_is_not_shown_as_no_results(sample, web, page):
    server = web(sample)
    page.open(server.url)
    server.stop()
    page.paste(PASTE)
    page.wait_for(".failure", "cannot be reached")


def test_an_address_that_fails_says_why_and_is_kept(sample, web, page):
    server = web(sample)
    for address, words in [("?q=cuda&forum=gone", '"gone"'), ("?thread=sample:9", "no thread 9"),
                           ("?thread=..:status", "FORUM:ID")]:
        page.open(server.url + address)
        assert words in page.texts(".failure")[0] and page.driver.current_url == server.url + address


def test_it_fits_a_phone_in_light_and_dark(fresh, web, page):
    fresh.index("add", "--forum", "a-forum-with-a-long-name" * 4, SAMPLE)
    page.open(web(fresh).url)
    page.paste(PASTE)
    page.wait_for(".answer .code")
    page.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": False})
    colours = set()
    for scheme in ("dark", "light"):
        page.driver.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                    {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
        colours.add(page.driver.execute_script("return getComputedStyle(document.body).color"))
    width = page.driver.execute_script("return document.documentElement.scrollWidth")
    page.driver.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert width <= 360 and len(colours) == 2


def test_a_stopped_search_does_not_read_as_no_match(fresh, web, page):
    fresh.add(topic(1, "Walrus"))
    fresh.env["PRIORFIX_SEARCH_TIMEOUT"] = "0.000001"
    page.open(web(fresh).url + "?q=walrus")
    page.wait_for(".notice", "stopped at its time limit")
    assert "No thread matches" not in page.texts(".notice")[0]


def test_a_post_keeps_its_table_and_what_is_struck_out(fresh, web, page):
    error = "LedgerError: the walrus account is frozen until audit"
    fresh.add(topic(1, "Frozen", code(error), "<p><s>Delete it.</s> You need to thaw it.</p>"
                    "<table><tr><th></th><th>Linux</th></tr><tr><td>2.0</td><td>yes</td></tr></table>"))
    page.open(web(fresh).url)
    page.paste(error)
    page.wait_for("details.answer del", "Delete it.")
    assert page.texts("details.answer th") == ["", "Linux"]
