"""A lecture and homework, as they reach students."""

import base64
import json
import subprocess

from browser import PAIR, InBrowser, until


class Lecture(InBrowser):
    def drop_lecture(self):
        self.visit()
        for name, captions in ("1", ["Ask", "Tell"]), ("2", ["Last"]):
            scene = {**PAIR, "steps": [{"caption": caption} for caption in captions]}
            (self.folder / f"{name}.json").write_text(json.dumps(scene))
        files = [str(self.folder / f"{name}.json") for name in "12"]
        data = {"items": [], "files": files, "dragOperationsMask": 1}
        for kind in "dragEnter", "dragOver", "drop":
            self.cdp("Input.dispatchDragEvent", type=kind, x=200, y=200, data=data)
        until(lambda: ".json" in self.driver.title)
        self.settle()

    def test_a_saved_page_is_given_with_page_down_alone(self):
        self.drop_lecture()
        self.keys("Shift+S")
        self.click("Name")
        self.type("talk\n")
        self.visit(address=self.downloaded("talk.html").as_uri())
        for caption in "Ask", "Tell", "Last":
            until(lambda: caption in self.text_of("description"), 20)
            self.keys("PageDown")

    def test_prints_a_page_for_each_step(self):
        self.drop_lecture()
        self.js("window.print = () => window.printing = true")
        for control in "Teach", "Lecture…", "Add this scene", "Export as PDF…", "Export…", "Download":
            self.click(control)
        until(lambda: self.js("return window.printing"))
        pdf = base64.b64decode(self.cdp("Page.printToPDF", preferCSSPageSize=True)["data"])
        text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout
        pages = text.decode().split("\f")[:-1]
        self.assertEqual([[word for word in ("Ask", "Tell", "Last") if word in page] for page in pages],
                         [["Ask"], ["Tell"], ["Last"]])

    def test_a_link_carries_homework(self):
        scene = {**PAIR, "locked": ["charges[0]"], "question": {"text": "Find q.", "answer": "2 nC"}}
        self.visit("#scene=" + base64.urlsafe_b64encode(json.dumps(scene).encode()).decode().rstrip("="))
        self.drag(self.spot(-1, 0), self.spot(-1, 1))
        self.assertEqual(self.charges()[0]["y"], 0)
        self.click("Your answer")
        self.type("2010 pC\n")
        self.assertTrue(self.area("Right, to within 2%."))
