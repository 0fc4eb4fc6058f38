"""Chromium and Firefox as phones, 360 px wide, on which controls are found by the names that a screen reader says."""

import itertools
import json
import re
import subprocess
import time
from contextlib import contextmanager

from kits import module, program

SCREEN = {"width": 360, "height": 700}
MIDDLE = """(node) => {
  node.scrollIntoView({block: "nearest"});
  const box = node.getBoundingClientRect();
  return JSON.stringify([box.x + box.width / 2, box.y + box.height / 2].map(Math.round));
}"""


class Phone:
    def wait_for(self, expression):
        for _ in range(400):
            if value := self.evaluate(expression):
                return value
            time.sleep(0.05)
        raise TimeoutError(expression)

    def text(self, id):
        return self.wait_for(f"document.getElementById('{id}').innerText.trim()")

    def tap(self, role, name):
        self.touch(*json.loads(self.call(role, name, MIDDLE)))

    def tab_to(self, role, name):
        self.call(role, name, "(node) => { window.wanted = node; }")
        for _ in range(150):
            if self.evaluate("document.activeElement === wanted"):
                return
            is_ahead = self.evaluate("Boolean(document.activeElement.compareDocumentPosition(wanted) & 4)")
            self.press("Tab") if is_ahead else self.press("Shift", "Tab")
        raise AssertionError(f"The keyboard never reaches {name}")


class Chromium(Phone):
    def __init__(self, page):
        self.page = page
        self.evaluate = page.evaluate
        self.touch = page.touchscreen.tap
        self.open = page.goto
        self.reload = page.reload

    def call(self, role, name, function):
        return self.page.get_by_role(role, name=name, exact=True).last.evaluate(function)

    def press(self, *keys):
        self.page.keyboard.press("+".join(keys))


class Firefox(Phone):
    """Speaks WebDriver BiDi, since Playwright drives only a Firefox of its own making."""

    def __init__(self, socket):
        self.socket = socket
        self.ids = itertools.count()
        self.send("session.new", capabilities={})
        self.here = {"context": self.send("browsingContext.create", type="tab")["context"]}
        self.send("browsingContext.setViewport", **self.here, viewport=SCREEN)

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        reply = json.loads(self.socket.recv(timeout=30))
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self.send("browsingContext.navigate", **self.here, url=url, wait="complete")

    def reload(self):
        self.send("browsingContext.reload", **self.here, wait="complete")

    def evaluate(self, expression):
        reply = self.send("script.evaluate", expression=expression, target=self.here, awaitPromise=True)
        return reply["result"].get("value")

    def find(self, type, value, **options):
        found = self.send("browsingContext.locateNodes", **self.here, locator={"type": type, "value": value}, **options)
        return [{"sharedId": node["sharedId"]} for node in found["nodes"]]

    def call(self, role, name, function):
        places = self.find("css", "main:not([hidden]), dialog[open]")
        # Firefox takes seconds to name every node of the cards' art, so it is asked only around the likely controls.
        is_likely = f"@aria-label='{name}' or normalize-space()='{name}' or self::select"
        parents = self.find("xpath", f".//*[self::button or self::select][{is_likely}]/..", startNodes=places[-1:])
        arguments = self.find("accessibility", {"role": role, "name": name}, startNodes=parents)
        assert len(arguments) == 1, f"One {role} should be named {name}"
        options = {"functionDeclaration": function, "arguments": arguments, "awaitPromise": False}
        return self.send("script.callFunction", target=self.here, **options)["result"].get("value")

    def touch(self, x, y):
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": each, "button": 0} for each in ("pointerDown", "pointerUp")]
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}, "actions": steps}
        self.send("input.performActions", **self.here, actions=[finger])

    def press(self, *keys):
        codes = [{"Tab": "\ue004", "Enter": "\ue006", "Shift": "\ue008"}.get(key, key) for key in keys]
        steps = [{"type": "keyDown", "value": code} for code in codes]
        steps += [{"type": "keyUp", "value": code} for code in reversed(codes)]
        self.send("input.performActions", **self.here, actions=[{"type": "key", "id": "keys", "actions": steps}])


@contextmanager
def firefox(profile):
    connect = module("websockets.sync.client").connect
    profile.mkdir()
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')  # or it calls its makers
    command = [program("firefox-esr"), "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    log = profile / "log"
    with log.open("w") as stream, subprocess.Popen(command, stdout=stream, stderr=stream) as process:
        try:
            while not (found := re.search(r"ws://127\.0\.0\.1:\d+(?=\n)", log.read_text())):
                assert process.poll() is None, log.read_text()
                time.sleep(0.1)
            with connect(f"{found[0]}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
