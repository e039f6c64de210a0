"""Drives a headless Chromium through ChromeDriver, on loopback."""

import http.client
import json
import os
import re
import shutil
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from harness.core import Failure

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --window-size=1500,900""".split()
ESCAPE, ARROW_DOWN = "\ue00c", "\ue015"


class Browser:
    def __init__(self, port: int, timeout: float) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=timeout)
        self.session = "/session"

    def request(self, path: str, body: object = None, method: str = "POST") -> Any:
        self.connection.request(method, self.session + path, json.dumps(body or {}) if method == "POST" else None)
        response = self.connection.getresponse()
        value = json.load(response)["value"]
        if response.status != http.HTTPStatus.OK:
            raise Failure(f"the browser refused {path} {body}: {value['message']}")
        return value

    def open(self, page: Path) -> None:
        self.request("/url", {"url": page.as_uri()})

    def evaluate(self, expression: str, *arguments: object) -> Any:
        return self.request("/execute/sync", {"script": f"return {expression}", "args": arguments})

    def texts(self, selector: str) -> Any:
        return self.evaluate("[...document.querySelectorAll(arguments[0])].map(it => it.textContent)", selector)

    def find(self, selector: str, text: str = "") -> Any:
        """The first such element that has the text."""
        search = "[...document.querySelectorAll(arguments[0])].find(it => it.textContent.includes(arguments[1]))"
        element = self.evaluate(search, selector, text)
        if element is None:
            raise Failure(f"the page has no {selector} with {text!r}; its errors: {self.errors()}")
        return element

    def act_on(self, element: Any, action: str, body: object = None) -> None:
        self.request(f"/element/{next(iter(element.values()))}/{action}", body)

    def click(self, selector: str, text: str = "") -> None:
        self.act_on(self.find(selector, text), "click")

    def type(self, selector: str, keys: str) -> None:
        self.act_on(self.find(selector), "value", {"text": keys})

    def hover(self, selector: str, text: str = "") -> None:
        move = {"type": "pointerMove", "origin": self.find(selector, text), "x": 0, "y": 0}
        self.request("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": [move]}]})

    def errors(self) -> list[str]:
        return [it["message"] for it in self.request("/se/log", {"type": "browser"}) if it["level"] == "SEVERE"]


@contextmanager
def start_browser(scratch: Path, timeout: float) -> Iterator[Browser]:
    flags = [*FLAGS, f"--user-data-dir={scratch / 'browser'}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
    options = {"goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags}}
    with subprocess.Popen(
        ["chromedriver", "--port=0"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        env={**os.environ, "TMPDIR": str(scratch)},
        start_new_session=True,
    ) as driver:
        try:
            ports = (re.search(r"successfully on port (\d+)", line) for line in driver.stdout or ())
            port = next(filter(None, ports), None)
            if port is None:
                raise Failure("ChromeDriver did not start")
            browser = Browser(int(port[1]), timeout)
            browser.session += "/" + browser.request("", {"capabilities": {"alwaysMatch": options}})["sessionId"]
            yield browser
            browser.request("", method="DELETE")
        finally:
            os.killpg(driver.pid, signal.SIGKILL)
