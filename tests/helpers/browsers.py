"""Headless Chromium and Firefox behind one small interface. Neither can look up a host."""

import base64
import shutil
import subprocess

import pytest

webdriver = pytest.importorskip("selenium.webdriver", reason="needs Selenium")

from selenium.webdriver.common.print_page_options import PrintOptions  # noqa: E402
from selenium.webdriver.support.wait import WebDriverWait  # noqa: E402

Keys = webdriver.Keys
CHROMIUM_FLAGS = [
    "--headless",
    "--no-sandbox",
    "--hide-scrollbars",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
]
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "ui.useOverlayScrollbars": 1,
}
# Runs before a page's own scripts. The page's policy forbids every request, so one shows up here.
WATCH = """() => {
  window.problems = [];
  addEventListener("error", (event) => problems.push(event.message));
  addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => problems.push(event.blockedURI));
}"""


def program(*names):
    for name in names:
        if path := shutil.which(name):
            return path
    return pytest.skip(f"needs {names[0]} on PATH")


def start(name):
    """Each driver's path is given, so Selenium downloads none."""
    if name == "chromium":
        options = webdriver.ChromeOptions()
        options.binary_location = program("chromium", "chromium-browser")
        options.arguments.extend(CHROMIUM_FLAGS)
        kind, service = webdriver.Chrome, webdriver.ChromeService(program("chromedriver"))
    else:
        options = webdriver.FirefoxOptions()
        options.binary_location = program("firefox-esr", "firefox")
        options.add_argument("--headless")
        options.preferences.update(FIREFOX_PREFERENCES)
        kind, service = webdriver.Firefox, webdriver.FirefoxService(program("geckodriver"))
    options.enable_bidi = True
    driver = kind(options=options, service=service)
    driver.command_executor.client_config.websocket_interval = 0.01
    driver.script.add_preload_script(function_declaration=WATCH)
    return Browser(driver)


class Browser:
    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script

    def open(self, path, width):
        self.driver.get("about:blank")
        self.resize(width)
        self.driver.get(path.resolve().as_uri())
        self.wait(lambda: self.all("body.drawn") or self.problems)
        assert self.problems == []
        return self

    def resize(self, width, height=800):
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle, viewport={"width": width, "height": height}
        )

    @property
    def problems(self):
        return self.run("return window.problems")

    def wait(self, is_done):
        WebDriverWait(self.driver, 30, poll_frequency=0.03).until(lambda _: is_done())

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def one(self, selector):
        return self.driver.find_element("css selector", selector)

    def each(self, selector, expression):
        """The value of a JavaScript expression for each matching `node`."""
        script = f"return [...document.querySelectorAll(arguments[0])].map((node) => {expression})"
        return self.run(script, selector)

    def texts(self, selector):
        return self.each(selector, "node.textContent.replace(/\\s+/g, ' ').trim()")

    def boxes(self, selector):
        return self.each(selector, "node.getBoundingClientRect().toJSON()")

    def click(self, selector):
        self.bring_into_view(selector).click()

    def bring_into_view(self, selector):
        node = self.one(selector)
        self.run("arguments[0].scrollIntoView({block: 'center'})", node)
        return node

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def point_at(self, mark):
        """Plotly listens on a layer above its marks, so the mouse goes to where the mark is."""
        self.run("arguments[0].scrollIntoView({block: 'center'})", mark)
        mouse = webdriver.ActionChains(self.driver, duration=0)
        mouse.move_to_element_with_offset(mark, 1, 0).move_to_element(mark).perform()
        script = "return arguments[0].closest('.chart').querySelector('.hovertext') !== null"
        self.wait(lambda: self.run(script, mark))

    def click_mark(self, selector):
        """On a busy machine, a click can fail to reach Plotly; only such a one is tried again."""
        self.run(
            "window.isHeard = false; arguments[0].closest('.chart')"
            ".once('plotly_click', () => { window.isHeard = true; })",
            self.one(selector),
        )
        for _ in range(3):
            self.point_at(self.one(selector))
            webdriver.ActionChains(self.driver).click().pause(0.4).perform()
            if self.run("return window.isHeard"):
                return
        raise AssertionError(f"Plotly heard no click on {selector}")

    def print_to(self, path):
        """As an A4 PDF, with the page's own margins."""
        options = PrintOptions()
        options.set_page_size(PrintOptions.A4)
        options.background = True
        path.write_bytes(base64.b64decode(self.driver.print_page(options)))
        return path


def pdf_words(path):
    """poppler's account of each word and its box in points, as XHTML."""
    command = [program("pdftotext"), "-bbox", path, "-"]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout
