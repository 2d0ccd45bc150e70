"""The real page in Chromium, used as a person uses it. Positions are in CSS pixels."""

import io
import json
import math
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "build-web/efield.html"

# +2 nC at (-1, 0) and -1 nC at (1, 0).
PAIR = {
    "view": {"x": 0, "y": 0, "height": 4},
    "charges": [{"x": -1, "y": 0, "q": "2 nC"}, {"x": 1, "y": 0, "q": "-1 nC"}],
}
MODIFIERS = {"Alt": 1, "Ctrl": 2, "Cmd": 4, "Shift": 8}
KEY_CODES = {"Enter": 13, "Tab": 9, "Escape": 27, "Backspace": 8}


def native(*arguments):
    return subprocess.run(
        [ROOT / "build/efield", *arguments], capture_output=True, text=True, check=True
    ).stdout


def until(condition, seconds=120):
    """Returns the condition's value once it is true. The limit only keeps a failing test from hanging."""
    end = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > end:
            raise AssertionError("the awaited condition never held")
        time.sleep(0.05)
    return value


def is_red(pixel):
    return pixel[0] > pixel[2] + 40


def is_blue(pixel):
    return pixel[2] > pixel[0] + 40


class InBrowser(unittest.TestCase):
    """Each test gets a new tab with empty storage, in a browser that its class shares."""

    size, scale, touch = (1000, 600), 1, False

    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        for flag in (
            "--headless=new",
            "--no-sandbox",
            "--use-angle=swiftshader",
            "--enable-unsafe-swiftshader",
        ):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        cls.driver = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
        cls.driver.set_script_timeout(120)
        cls.addClassCleanup(cls.driver.quit)
        cls.first_tab = cls.driver.current_window_handle

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.new_tab()

    def tearDown(self):
        faults = [
            entry["message"]
            for entry in self.driver.get_log("browser")
            if entry["level"] == "SEVERE" or "GL_INVALID" in entry["message"]
        ]
        for tab in set(self.driver.window_handles) - {self.first_tab}:
            self.driver.switch_to.window(tab)
            self.driver.get("about:blank")
            self.driver.close()
        self.driver.switch_to.window(self.first_tab)
        self.driver.get((ROOT / "LICENSE").as_uri())
        self.js("localStorage.clear()")
        self.assertEqual(faults, [])

    def new_tab(self):
        self.driver.switch_to.new_window("tab")
        self.resize(self.size, self.scale)
        self.cdp("Emulation.setTouchEmulationEnabled", enabled=self.touch, maxTouchPoints=5)
        self.cdp("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder))
        return self.driver.current_window_handle

    def resize(self, size, scale=1):
        self.cdp(
            "Emulation.setDeviceMetricsOverride",
            width=size[0],
            height=size[1],
            deviceScaleFactor=scale,
            mobile=self.touch,
        )

    def cdp(self, command, **parameters):
        return self.driver.execute_cdp_cmd(command, parameters)

    def js(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    def visit(self, fragment="", address=PAGE.as_uri()):
        self.driver.get("about:blank")
        self.driver.get(address + fragment)
        self.await_page()

    def await_page(self):
        self.js("return efield.ready")
        self.settle()

    def open(self, scene=PAIR, fragment=""):
        self.visit(fragment)
        self.js("efield.open(arguments[0])", json.dumps(scene))
        self.settle()

    def settle(self):
        """Waits until the page asks for no more frames or, if it is playing, for a good many."""
        self.js("""return (async () => {
            const request = requestAnimationFrame;
            let asked = false;
            window.requestAnimationFrame = (callback) => (asked = true, request(callback));
            for (let frames = 0, quiet = 0; frames < 40 && quiet < 2; ++frames, asked = false) {
                await new Promise((done) => request(() => setTimeout(done)));
                quiet = asked ? 0 : quiet + 1;
            }
            window.requestAnimationFrame = request;
        })()""")

    def scene(self):
        return json.loads(self.js("return efield.scene()"))

    def charges(self):
        return self.scene().get("charges", [])

    def assert_at(self, thing, x, y, pixels=1):
        self.assertLess(math.dist(self.spot(thing["x"], thing["y"]), self.spot(x, y)), pixels, thing)

    def spot(self, x, y):
        """Where a point of the scene is on the page."""
        view, (width, height) = self.scene()["view"], self.js("return [innerWidth, innerHeight]")
        per_metre = height / view["height"]
        return width / 2 + (x - view["x"]) * per_metre, height / 2 - (y - view["y"]) * per_metre

    def area(self, name):
        return self.js("return efield.control(arguments[0])", name)

    def place(self, target):
        """A position, or the middle of the control of that name."""
        if not isinstance(target, str):
            return target
        area = until(lambda: self.area(target), 20)
        return area["x"] + area["width"] / 2, area["y"] + area["height"] / 2

    def picture(self):
        return Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")

    def text_of(self, element_id):
        return self.js("return document.getElementById(arguments[0]).textContent", element_id)

    def await_notice(self, words):
        until(lambda: words in self.text_of("announcement"), 30)

    def downloaded(self, name):
        until((self.folder / name).exists)
        return self.folder / name

    def mouse(self, kind, at, **more):
        self.cdp("Input.dispatchMouseEvent", type=kind, x=at[0], y=at[1], **more)

    def click(self, target, button="left"):
        at = self.place(target)
        self.mouse("mouseMoved", at)
        self.settle()
        for kind in "mousePressed", "mouseReleased":
            self.mouse(kind, at, button=button, clickCount=1)
        self.settle()

    def drag(self, start, end):
        start = self.place(start)
        self.mouse("mouseMoved", start)
        self.mouse("mousePressed", start, button="left", clickCount=1)
        self.settle()
        self.mouse("mouseMoved", end, button="left")
        self.settle()
        self.mouse("mouseReleased", end, button="left", clickCount=1)
        self.settle()

    def fingers(self, kind, *places):
        points = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(places)]
        self.cdp("Input.dispatchTouchEvent", type=kind, touchPoints=points)

    def tap(self, target):
        self.cdp(
            "Input.synthesizeTapGesture",
            **dict(zip("xy", self.place(target))),
            duration=1,
            gestureSourceType="touch",
        )
        self.settle()

    def swipe(self, starts, ends):
        self.fingers("touchStart", *starts)
        for share in 0.5, 1:
            self.fingers(
                "touchMove", *[[a + share * (b - a) for a, b in zip(*pair)] for pair in zip(starts, ends)]
            )
        self.settle()
        self.fingers("touchEnd")
        self.settle()

    def keys(self, *chords):
        """Presses keys such as "Ctrl+z", by the browser's names for them."""
        for chord in chords:
            *held, key = chord.split("+") if chord != "+" else ["+"]
            event = {
                "key": key,
                "modifiers": sum(MODIFIERS[name] for name in held),
                "windowsVirtualKeyCode": KEY_CODES.get(
                    key, ord(key.upper()) if key.isalnum() and len(key) == 1 else 0
                ),
            }
            self.cdp("Input.dispatchKeyEvent", type="keyDown", text="\r" if key == "Enter" else "", **event)
            self.cdp("Input.dispatchKeyEvent", type="keyUp", **event)
            self.settle()

    def type(self, text):
        """Enters text as an on-screen keyboard does, with no key events."""
        self.cdp("Input.insertText", text=text)
        self.settle()
