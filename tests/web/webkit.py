"""Debian's WebKit, the engine of Safari, on a screen that nobody sees."""

import os
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

from selenium.common import StaleElementReferenceException
from selenium.webdriver import Keys, Remote, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.file_detector import UselessFileDetector

from tests.support import eventually, needs

_NOTE_FAULTS = """window.faults = [];
    addEventListener("error", ({ message }) => faults.push(message));
    addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));"""
_SHOWN = """const [selector, words] = arguments;
    const within = document.querySelector("dialog[open]") ?? document;
    return [...within.querySelectorAll(selector)].find((node) =>
        node.checkVisibility() && `${node.ariaLabel} ${node.textContent}`.includes(words));"""


@contextmanager
def started():
    driver = needs("WebKitWebDriver")
    command = [needs("Xvfb"), "-displayfd", "1", "-screen", "0", "2000x1300x24", "-nolisten", "tcp"]
    with ExitStack() as running:
        screen = running.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        running.callback(screen.terminate)
        display = {"DISPLAY": f":{int(screen.stdout.readline())}"}
        service = WebKitGTKService(driver, env=os.environ | display)
        service.start()
        running.callback(service.stop)
        local = {"options": WebKitGTKOptions(), "file_detector": UselessFileDetector()}
        yield Window(running.enter_context(Remote(service.service_url, **local)))


class Window:
    def __init__(self, browser):
        self.browser = browser

    def visit(self, link, size=(450, 780)):
        """It can be no narrower than its toolbar."""
        self.browser.set_window_size(*size)
        self.browser.get(link)
        self.browser.execute_script(_NOTE_FAULTS)

    def evaluate(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def find(self, selector, words=""):
        """Waits until it is shown. While a dialog is open, only that is looked in."""
        return eventually(lambda: self.browser.execute_script(_SHOWN, selector, words))

    def act(self, selector, words, action):
        """Tries again if the page is redrawn between the look and the touch."""

        def attempt():
            with suppress(StaleElementReferenceException):
                action(self.find(selector, words))
                return True

        eventually(attempt)

    def press(self, words):
        """By keyboard, so that no two presses are taken for a double tap."""
        eventually(lambda: not self.browser.find_elements(By.CSS_SELECTOR, "[aria-busy=true]"))
        self.act("button:enabled, a", words, lambda button: button.send_keys(Keys.ENTER))

    def type(self, selector, text):
        self.act(selector, "", lambda box: box.clear() or box.send_keys(text))

    def check(self, name):
        """Nothing has gone wrong, or sticks out sideways. `PICTURES=FOLDER` saves how it looks."""
        if folder := os.environ.get("PICTURES"):
            time.sleep(1)  # for things to stop moving
            self.browser.save_screenshot(f"{folder}/webkit-{name}.png")
        assert self.evaluate("window.faults ?? []") == []
        frames = '[...document.querySelectorAll("html, dialog[open], #fields, #stage")]'
        assert self.evaluate(f"{frames}.every(node => node.scrollWidth <= node.clientWidth + 1)")
