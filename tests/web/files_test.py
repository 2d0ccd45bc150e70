"""Opening, saving, exporting, links, saved pages, and keeping work."""

import base64
import functools
import http.server
import json
import subprocess
import threading
import zlib
from xml.etree import ElementTree

from browser import PAGE, PAIR, InBrowser, is_blue, is_red, until
from PIL import Image

HOSTILE = {
    **PAIR,
    "title": "</script><script>window.ran=1</script> <!-- µ→",
    "notes": "<img src=x onerror=ran=1>",
}


def base64url(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


class Files(InBrowser):
    def export(self, choice, fields=()):
        self.keys("Ctrl+e")
        self.click(choice)
        for name, value in (("Width (px)", "320"), ("Height (px)", "200"), *fields):
            area = self.area(name)
            self.click((area["x"] + 20, area["y"] + 8))
            self.keys("Ctrl+a")
            self.type(value + "\n")
        self.click("Export…")
        self.click("Download")

    def test_the_picker_opens_a_table_from_a_windows_spreadsheet(self):
        self.visit()
        (self.folder / "größe.csv").write_bytes("x;y;q (µC);label\r\n1,5;0;2;Süd €\r\n".encode("cp1252"))
        self.js("document.querySelector('input').onclick = () => (window.asked = true, false)")
        self.keys("Ctrl+o")
        self.assertTrue(self.js("return window.asked"))
        self.driver.find_element("tag name", "input").send_keys(str(self.folder / "größe.csv"))
        until(lambda: self.driver.title == "größe.csv - efield")
        self.assertEqual([(c["x"], c["q"], c["label"]) for c in self.charges()], [(1.5, 2e-6, "Süd €")])

    def test_dropped_files_open_and_a_faulty_one_is_named(self):
        self.visit()
        (self.folder / "a.json").write_text(json.dumps(PAIR))
        (self.folder / "b.json").write_text('{"charges": [')
        data = {
            "items": [],
            "files": [str(self.folder / name) for name in ("a.json", "b.json")],
            "dragOperationsMask": 1,
        }
        for kind in "dragEnter", "dragOver", "drop":
            self.cdp("Input.dispatchDragEvent", type=kind, x=200, y=200, data=data)
        self.await_notice("b.json: line 1")
        self.assertEqual(self.charges()[0]["q"], 2e-9)

    def test_saving_downloads_the_scene(self):
        self.open()
        self.keys("n", "x", "Ctrl+s")
        self.click("Name")
        self.type("week/3\n")
        self.assertEqual(self.downloaded("week-3.json").read_text(), self.js("return efield.scene()"))
        self.assertEqual(self.driver.title, "week-3.json - efield")

    def test_exports_a_png_and_an_svg(self):
        self.open()
        self.export("PNG picture")
        picture = Image.open(self.downloaded("scene.png")).convert("RGB")
        self.assertEqual(picture.size, (320, 200))
        self.assertTrue(is_red(picture.getpixel((108, 88))) and is_blue(picture.getpixel((212, 92))))
        self.export("SVG, with vector lines and text")
        tags = [
            element.tag.split("}")[1] for element in ElementTree.parse(self.downloaded("scene.svg")).iter()
        ]
        self.assertEqual((tags.count("image"), tags.count("circle")), (1, 2))

    def test_exports_a_plots_numbers(self):
        self.open({**PAIR, "instruments": [{"type": "line_plot", "x1": -2, "y1": 1, "x2": -1, "y2": 1}]})
        self.click(self.spot(-1.5, 1), button="right")
        self.click("Export as CSV…")
        self.click("Download")
        self.assertGreater(len(self.downloaded("scene-line.csv").read_text().splitlines()), 100)

    def test_prints_one_page_with_text_for_a_pdf(self):
        self.open({**PAIR, "title": "Printed"})
        self.js("window.print = () => window.printing = true")
        self.export("PDF, with vector lines and text")
        until(lambda: self.js("return window.printing"))
        pdf = base64.b64decode(self.cdp("Page.printToPDF", preferCSSPageSize=True)["data"])
        text = subprocess.run(
            ["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True
        ).stdout.decode()
        self.assertEqual((text.count("Printed"), text.count("\f")), (1, 1))

    def test_exports_a_video(self):
        self.open()
        self.export("MP4 video", [("Video length", "0.2")])
        frames = subprocess.run(
            [
                "ffmpeg",
                "-v",
                "error",
                "-xerror",
                "-i",
                self.downloaded("scene.mp4"),
                "-f",
                "rawvideo",
                "-pix_fmt",
                "rgb24",
                "-",
            ],
            capture_output=True,
            check=True,
        ).stdout
        self.assertEqual(len(frames), 6 * 320 * 200 * 3)
        first = Image.frombytes("RGB", (320, 200), frames)
        self.assertTrue(is_red(first.getpixel((108, 88))) and is_blue(first.getpixel((212, 92))))


class Sharing(InBrowser):
    def assert_hostile_text_stayed_text(self):
        self.assertEqual((self.scene()["title"], self.scene()["notes"]), (HOSTILE["title"], HOSTILE["notes"]))
        until(lambda: HOSTILE["notes"] in self.text_of("description"))
        self.assertIsNone(self.js("return window.ran"))

    def test_a_link_carries_the_scene(self):
        self.visit("#scene=" + base64url(json.dumps(HOSTILE, ensure_ascii=False).encode()))
        self.keys("n", "x", "Shift+L")
        self.await_notice("Copied the link")
        scene, link = self.scene(), self.driver.current_url
        self.new_tab()
        self.visit(address=link)
        self.assertEqual(self.scene(), scene)
        self.assert_hostile_text_stayed_text()

    def test_a_bad_link_gets_a_message(self):
        whole = base64url(zlib.compress(json.dumps(PAIR).encode()))
        for fragment, words in (
            (f"z={whole[:-12]}", "damaged"),
            ("scene=%%%", "damaged"),
            ("scene=" + base64url(b'{"charges": ['), "The scene in this link: line 1"),
            ("z=" + base64url(zlib.compress(bytes(50_000_000))), "too large"),
            ("scene=" + "A" * 1_000_004, "too large"),
            ("example=../x", "no built-in scene"),
        ):
            with self.subTest(words):
                self.visit("#" + fragment)
                self.await_notice(words)

    def test_a_saved_page_has_the_lecturers_scenes_and_can_be_saved_again(self):
        self.open(HOSTILE)
        self.js("efield.open(arguments[0])", json.dumps({"title": "Second"}))
        for name in "first", "again":
            self.keys("Shift+S")
            self.click("Name")
            self.type(name + "\n")
            self.visit(address=self.downloaded(name + ".html").as_uri())
            self.assert_hostile_text_stayed_text()
        self.keys("PageDown")
        self.assertEqual(self.scene()["title"], "Second")

    def test_works_from_a_plain_server_in_another_sites_iframe(self):
        class Quiet(http.server.SimpleHTTPRequestHandler):
            def log_message(self, *_):
                requests.append(self.path)

        requests = []
        server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(Quiet, directory=PAGE.parent)
        )
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        (self.folder / "course.html").write_text(
            f'<body style="margin: 0"><iframe style="border: 0" width="800" height="500" '
            f'sandbox="allow-scripts" '
            f'src="http://127.0.0.1:{server.server_port}/efield.html#example=single&panel=0"></iframe>'
        )
        self.driver.get((self.folder / "course.html").as_uri())
        self.driver.switch_to.frame(0)
        self.await_page()
        self.drag(self.spot(0, 0), self.spot(0.5, 0.25))
        self.assert_at(until(lambda: self.charges()[0]["x"] and self.charges()[0]), 0.5, 0.25)
        self.await_notice("a reload would lose your edits")  # a sandbox has no storage
        self.assertEqual(requests, ["/efield.html"])


class KeepingWork(InBrowser):
    def edit_in_new_tab(self, key):
        tab = self.new_tab()
        self.visit("#example=single")
        self.keys(key)
        return tab, self.scene()

    def test_each_tab_gets_its_own_work_back_after_a_reload(self):
        tabs = [self.edit_in_new_tab(key) for key in "+-"]
        self.assertEqual([len(scene["charges"]) for _, scene in tabs], [2, 2])
        for tab, scene in tabs + tabs[:1]:
            self.driver.switch_to.window(tab)
            self.driver.refresh()
            self.await_page()
            self.assertEqual(self.scene(), scene)

    def test_a_new_link_is_shown_in_a_tab_that_has_work_and_the_work_is_kept(self):
        _, scene = self.edit_in_new_tab("-")
        self.visit("#example=like-pair")
        self.assertEqual(self.scene()["title"], "Like pair")
        self.keys("Shift+PageUp", "Shift+PageUp")
        self.assertEqual(self.scene(), scene)

    def test_a_closed_tabs_work_is_offered_until_it_is_taken(self):
        home = self.driver.current_window_handle
        _, scene = self.edit_in_new_tab("-")
        self.driver.close()
        self.driver.switch_to.window(home)
        self.visit()
        self.click("Cancel")
        self.visit()
        self.click("Recover")
        self.assertEqual(self.scene(), scene)
        self.new_tab()
        self.visit()
        self.assertIsNone(self.area("Recover"))

    def test_a_scene_too_large_to_keep_says_so(self):
        self.visit("#example=crowd")
        self.keys("+")
        self.await_notice("no room")
