"""The page draws every built-in scene, and computes what the native program does."""

import json
import math

from browser import PAGE, PAIR, InBrowser, is_blue, is_red, native, until
from PIL import Image, ImageChops, ImageStat
from selenium.common.exceptions import JavascriptException

TITLES = dict(line.split(maxsplit=1) for line in native("examples").splitlines())
EXAMPLES = list(TITLES)


class BuiltInScenes(InBrowser):
    # The scale at which the native program draws a picture of 625x450.
    size, scale = (1000, 720), 0.625

    def difference_from(self, expected):
        """The mean difference in colour, from 0 to 255, below where the window has its messages."""
        return max(
            ImageStat.Stat(ImageChops.difference(self.picture(), expected).crop((0, 60, 625, 450))).mean
        )

    def test_numbers_equal_the_native_programs(self):
        self.visit("#panel=0")
        for name in EXAMPLES:
            with self.subTest(name):
                self.show(name)
                # The text of a million charges would take long to fetch.
                is_huge = name.endswith(("million", "-1m"))
                view = {"x": 0, "y": 0, "height": 4} if is_huge else self.scene()["view"]
                x, y = view["x"] + 0.31 * view["height"], view["y"] + 0.07 * view["height"]
                # A crystal's middle plane has a potential of zero, of which only rounding is left to compare.
                at = (x, y, 0.13 * view["height"]) if name == "salt" else (x, y)
                [expected] = json.loads(native("probe", name, "--at", ",".join(map(str, at))))
                found = self.js("return efield.probe(...arguments)", *at)
                self.assertEqual(found.keys(), expected.keys())
                strength = math.hypot(expected["ex"], expected["ey"], expected["ez"])
                for key, value in expected.items():
                    scale = strength if key.startswith("e") else abs(value)
                    self.assertAlmostEqual(found[key], value, delta=1e-9 * scale, msg=key)

    def show(self, name):
        self.js(
            """return new Promise((done) => {
            addEventListener("hashchange", () => setTimeout(done), {once: true});
            location.hash = arguments[0];
        })""",
            f"example={name}&panel=0",
        )

    def test_each_is_drawn_as_the_native_program_draws_it(self):
        self.visit("#panel=0")
        for name in (name for name in EXAMPLES if not name.endswith("-1m")):  # each has a smaller twin
            with self.subTest(name):
                native(
                    "render", name, "--size", "625x450", "--backend", "cpu", "-o", self.folder / "native.png"
                )
                expected = Image.open(self.folder / "native.png").convert("RGB")
                self.show(name)
                self.settle()
                until(lambda: self.difference_from(expected) < 0.5, 120 if name == "million" else 30)


class Scripts(InBrowser):
    def test_probe_gives_coulombs_law(self):
        self.open()
        k = 8.9875517862e9
        self.assertAlmostEqual(self.js("return efield.probe(0, 0).potential"), k * 1e-9, places=6)
        self.assertAlmostEqual(self.js("return efield.probe(0, 0).ex"), k * 3e-9, places=6)

    def test_scene_is_what_the_native_program_saves(self):
        self.open()
        (self.folder / "in.json").write_text(json.dumps(PAIR))
        native("convert", self.folder / "in.json", "-o", self.folder / "out.json")
        self.assertEqual(self.js("return efield.scene()"), (self.folder / "out.json").read_text())

    def test_a_faulty_scene_throws_its_fault_and_changes_nothing(self):
        self.open()
        with self.assertRaisesRegex(JavascriptException, r"charges\[0\]\.q"):
            self.js("efield.open(arguments[0])", '{"charges": [{"x": 0, "y": 0, "q": "3 kg"}]}')
        self.assertEqual(len(self.charges()), 2)


class Display(InBrowser):
    def assert_pair_is_drawn(self, scale=1):
        self.settle()
        picture = self.picture()
        colour = [
            picture.getpixel(tuple(round(scale * at) for at in self.spot(x, 0.22))) for x in (-1.05, 1.05)
        ]
        self.assertTrue(is_red(colour[0]) and is_blue(colour[1]), colour)

    def test_is_small_and_asks_for_nothing(self):
        self.visit()
        self.assertLess(PAGE.stat().st_size, 6e6)
        self.assertEqual(self.js("return performance.getEntriesByType('resource')"), [])

    def test_follows_the_size_and_the_density_of_the_screen(self):
        self.open(fragment="#panel=0")
        self.assertIsNone(self.area("File"))
        self.resize((700, 420), scale=2)
        until(lambda: self.js("return [picture.width, picture.height]") == [1400, 840])
        self.assert_pair_is_drawn(scale=2)

    def test_restores_a_lost_context_with_the_edits_and_their_undo(self):
        self.open(fragment="#panel=0")
        self.keys("n", "x")
        self.js("window.loser = picture.getContext('webgl2').getExtension('WEBGL_lose_context')")
        self.js("loser.loseContext()")
        until(lambda: "graphics" in self.text_of("status"))
        self.js("loser.restoreContext()")
        until(lambda: self.js("return cover.hidden"))
        self.assertEqual(self.charges()[0]["q"], -2e-9)
        self.keys("Ctrl+z")
        self.assert_pair_is_drawn()

    def test_asks_for_no_frames_when_idle(self):
        self.open()
        frames = """return new Promise((done) => {
            const request = requestAnimationFrame;
            let count = 0;
            window.requestAnimationFrame = (callback) => (++count, request(callback));
            setTimeout(() => (window.requestAnimationFrame = request, done(count)), 1500);
        })"""
        until(lambda: self.js(frames) == 0, 30)
        self.keys(" ")
        until(lambda: self.js(frames) > 0, 30)

    def test_says_what_the_browser_lacks(self):
        for sabotage, words in (
            ("delete window.WebAssembly", "needs WebAssembly"),
            ("HTMLCanvasElement.prototype.getContext = () => null", "needs WebGL 2"),
        ):
            self.new_tab()
            self.cdp("Page.addScriptToEvaluateOnNewDocument", source=sabotage)
            self.driver.get(PAGE.as_uri())
            until(lambda: "cannot run efield" in self.text_of("status"))
            self.assertIn(words, self.text_of("status"))

    def test_a_large_scene_can_be_left_while_it_is_worked_out(self):
        self.visit("#example=million")
        self.await_notice("A million charges")
        self.keys("Shift+PageUp", " ", "Shift+PageUp")
        two_back = EXAMPLES[EXAMPLES.index("million") - 2]
        until(lambda: self.driver.title.startswith(TITLES[two_back]))
