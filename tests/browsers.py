"""Chromium and Firefox behind one small interface. Each takes the name judge.test for this machine."""

import base64
import json
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

from tests.helpers import eventually, needs

HOST = "judge.test"


class BrowserError(Exception):
    pass


class Browser:
    def text(self, selector="body"):
        with suppress(BrowserError, Error):  # the page is being left
            return self.run(f"document.querySelector({json.dumps(selector)})?.innerText") or ""
        return ""

    def shows(self, words, selector="body"):
        try:
            return eventually(lambda: words in self.text(selector))
        except AssertionError:
            raise AssertionError(f"{words!r} is not in {self.text(selector)!r}") from None

    def submits(self, selector):
        """Clicks, and waits for the next page."""
        self.run("window.isOld = true")
        self.click(selector)

        def is_new():
            with suppress(BrowserError, Error):
                return self.run("!window.isOld && document.readyState == 'complete'")

        eventually(is_new)

    def press(self, *chords):
        """Each is text to type, or keys such as Control+Enter."""
        for chord in chords:
            is_named = all(key in _KEYS for key in chord.split("+"))
            for keys in [chord.split("+")] if is_named else chord:
                self._press(list(keys))


_KEYS = {"Enter": "\ue007", "Tab": "\ue004", "Escape": "\ue00c", "Control": "\ue009", "Shift": "\ue008"}
_KEYS |= {"Backspace": "\ue003", "ArrowUp": "\ue013", "ArrowDown": "\ue015"}


class Chromium(Browser):
    def __init__(self, browser):
        self._context, self.errors = browser.new_context(), []
        self.new_tab()

    def new_tab(self):
        self._page = self._context.new_page()
        self._page.on("dialog", lambda dialog: dialog.accept())
        self._page.on("pageerror", lambda error: self.errors.append(error.message))
        self._page.on(
            "console", lambda said: "Security Policy" in said.text and self.errors.append(said.text)
        )
        return self._page

    def to_tab(self, tab):
        self._page = tab
        tab.bring_to_front()

    def close_tab(self, then):
        with self._page.expect_event("close"):
            self._page.close(run_before_unload=True)
        self.to_tab(then)

    def go(self, url):
        self._page.goto(url)

    def run(self, expression):
        return self._page.evaluate(expression)

    def click(self, selector):
        self._page.locator(selector).first.click()

    def choose_files(self, selector, *paths):
        self._page.set_input_files(selector, paths)

    def resize(self, width, height):
        self._page.set_viewport_size({"width": width, "height": height})

    def screenshot(self, path):
        self._page.screenshot(path=path, full_page=True)

    def _press(self, keys):
        self._page.keyboard.press("+".join(keys))


class Firefox(Browser):
    """By its own protocol, Marionette, since Playwright drives only a Firefox of its own making."""

    errors = ()

    def __init__(self, connection):
        self._stream = connection.makefile("rwb")
        self._received()
        self._call("NewSession", unhandledPromptBehavior="accept")

    def _received(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))

    def _call(self, command, **values):
        sent = json.dumps([0, 1, f"WebDriver:{command}", values]).encode()
        self._stream.write(b"%d:%s" % (len(sent), sent))
        self._stream.flush()
        _, _, error, result = self._received()
        if error:
            raise BrowserError(error["message"])
        return result.get("value", result) if isinstance(result, dict) else result

    def _found(self, selector):
        eventually(lambda: self.run(f"!!document.querySelector({json.dumps(selector)})"))
        return next(iter(self._call("FindElement", using="css selector", value=selector).values()))

    def new_tab(self):
        self.to_tab(tab := self._call("NewWindow", type="tab")["handle"])
        return tab

    def to_tab(self, tab):
        self._call("SwitchToWindow", handle=tab, focus=True)

    def close_tab(self, then):
        self._call("CloseWindow")
        self.to_tab(then)

    def go(self, url):
        self._call("Navigate", url=url)

    def run(self, expression):
        return self._call("ExecuteScript", script=f"return {expression}", args=[])

    def click(self, selector):
        self._call("ElementClick", id=self._found(selector))

    def choose_files(self, selector, *paths):
        self._call("ElementSendKeys", id=self._found(selector), text="\n".join(map(str, paths)))

    def resize(self, width, height):
        self._call("SetWindowRect", width=width, height=height)

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self._call("TakeScreenshot", full=True)))

    def _press(self, keys):
        strokes = [("keyDown", key) for key in keys] + [("keyUp", key) for key in reversed(keys)]
        actions = [{"type": kind, "value": _KEYS.get(key, key)} for kind, key in strokes]
        self._call("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])


@contextmanager
def launched_chromium():
    needs("chromium")
    with sync_playwright() as playwright:
        options = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=options)


@contextmanager
def chromium():
    with launched_chromium() as launched:
        yield Chromium(launched)


@contextmanager
def firefox():
    needs(command := "firefox-esr" if shutil.which("firefox-esr") else "firefox")
    settings = {"marionette.port": 0, "network.dns.localDomains": HOST, "network.proxy.type": 0}
    settings |= {"dom.security.https_first": False}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in settings.items())
        Path(profile, "user.js").write_text("\n".join(lines))
        options = ["--headless", "--marionette", "--no-remote", "--profile", profile]
        with subprocess.Popen(
            [command, *options], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as process:
            try:
                told = Path(profile, "MarionetteActivePort")
                port = int(eventually(lambda: told.exists() and told.read_text(), 120))
                with socket.create_connection(("127.0.0.1", port), 120) as connection:
                    yield Firefox(connection)
            finally:
                process.terminate()
