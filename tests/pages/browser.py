"""A page in Chromium, worked from another thread while the station's loop turns on this one."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

PHONE, PROJECTOR = (390, 844), (1920, 1080)
_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage --no-proxy-server"
)

# How many presses of Tab lead from the focus to an element; null if the focus is on no stop.
_STEPS_TO = """
    const kinds = 'a[href], button, input, select, summary, textarea';
    const stops = [...document.querySelectorAll(kinds)].filter(
        (one) => one.checkVisibility() && !one.disabled && !one.closest('[inert]')
    );
    const from = stops.indexOf(document.activeElement);
    return from < 0 ? null : stops.indexOf(arguments[0]) - from;
"""


def open_chromium():
    webdriver = pytest.importorskip("selenium.webdriver", reason="selenium is not installed")
    browser, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (browser and driver):
        pytest.skip("chromium and chromedriver are not both on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in _FLAGS.split() + ["--no-sandbox"] * is_root:
        options.add_argument(flag)
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


class Page:
    def __init__(self, site, chromium):
        self.site, self.chromium = site, chromium
        self._hand = ThreadPoolExecutor(1)
        self.turning = True

    def do(self, action, *args):
        future = self._hand.submit(action, *args)
        self.site.until(future.done, self.turning, seconds=60)
        return future.result()

    def open(self, path, size=PHONE, url=None):
        self.resize(size)
        self.do(self.chromium.get, (url or self.site.url) + path)

    def resize(self, size):
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
        self.do(self.chromium.execute_cdp_cmd, "Emulation.setDeviceMetricsOverride", metrics)

    def run(self, script, *args):
        return self.do(self.chromium.execute_script, script, *args)

    def text(self, selector="body"):
        return self.run("return document.querySelector(arguments[0])?.innerText || ''", selector)

    def wait_for(self, words, selector="body"):
        try:
            self.site.until(lambda: words in self.text(selector), self.turning)
        except AssertionError:
            raise AssertionError(f"never saw {words!r} in: {self.text(selector)}") from None

    def find(self, selector, words=""):
        """The last such element that can be touched."""
        script = """
            if (document.querySelector('.cover.new')) return null;
            const found = [...document.querySelectorAll(arguments[0])].filter(
                (one) => one.checkVisibility() && !one.disabled && !one.closest('[inert]')
            ).filter((one) => one.innerText.includes(arguments[1])).pop();
            found?.scrollIntoView({block: 'center'});
            return found;
        """
        return self.site.until(lambda: self.run(script, selector, words), self.turning)

    def click(self, words, selector="button"):
        self.wait_until_free()
        self._until_it_stays(lambda: self.do(self.find(selector, words).click))

    def wait_until_free(self):
        """The page takes one command at a time."""
        self.site.until(lambda: self.run("return !document.body.dataset.busy"), self.turning)

    def keys(self, *keys):
        """Presses real keys, wherever the focus is. A name in capitals, like "TAB", is that key."""
        from selenium.webdriver import ActionChains, Keys

        chain = ActionChains(self.chromium, duration=0)
        chain.send_keys(*(getattr(Keys, key, key) for key in keys))
        self.do(chain.perform)

    def focused(self):
        return self.run("return document.activeElement.innerText")

    def tab_to(self, selector, words=""):
        """Walks there with Tab or Shift+Tab, and fails if the focus is trapped on the way."""
        from selenium.webdriver import ActionChains, Keys

        for _ in range(5):
            steps = self.run(_STEPS_TO, self.find(selector, words))
            if steps == 0:
                return
            chain = ActionChains(self.chromium, duration=0)
            if steps is not None and steps < 0:
                chain.key_down(Keys.SHIFT).send_keys(Keys.TAB * -steps).key_up(Keys.SHIFT)
            else:
                chain.send_keys(Keys.TAB * (steps or 1))
            self.do(chain.perform)
        raise AssertionError(f"Tab does not reach {selector} {words!r} from {self.focused()!r}")

    def press(self, words, selector="button"):
        """Tabs to a button or a link, and presses Enter."""
        self.wait_until_free()
        self._until_it_stays(self.tab_to, selector, words)
        self.keys("ENTER")

    def type(self, selector, text, *keys):
        """Tabs to a field, which selects what it holds, and types over that."""
        self.wait_until_free()
        self._until_it_stays(self.tab_to, selector)
        self.keys(*str(text), *keys)

    def _until_it_stays(self, action, *args):
        from selenium.common import StaleElementReferenceException

        while True:
            try:
                return action(*args)
            except StaleElementReferenceException:  # news redrew it meanwhile
                continue

    def sign_in(self, tab):
        self.open(f"/organiser#{tab}")
        self.type("#pin", self.site.pin, "ENTER")
        self.site.until(lambda: self.run("return document.querySelector('#tab > *')"))
        self.wait_until_live()

    def wait_until_live(self, state="live"):
        self.site.until(
            lambda: self.run("return document.body.dataset.link") == state, self.turning
        )

    def overflow(self):
        """By how many pixels the page scrolls, across and down."""
        return self.run("""
            const page = document.documentElement, body = document.body;
            return [
                Math.max(page.scrollWidth, body.scrollWidth) - innerWidth,
                Math.max(page.scrollHeight, body.scrollHeight) - innerHeight,
            ].map((pixels) => Math.max(0, pixels));
        """)

    def faults(self):
        """Script errors, and breaches of the content policy."""
        log = self.chromium.get_log("browser")
        return [line["message"] for line in log if line["source"] != "network"]

    def close(self):
        self.chromium.get("about:blank")
        self.chromium.execute_cdp_cmd("Network.clearBrowserCookies", {})
        self._hand.shutdown()
