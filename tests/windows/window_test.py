"""The installed program's window, worked with a real pointer and keys."""

import json
import shutil
import subprocess

from pictures import hue, pixel
from scenes import write_pair
from wine import PATIENCE, UNUSUAL_NAME, WineTest, eventually


class Window(WineTest):
    def setUp(self):
        super().setUp()
        self.scene = self.folder / f"{UNUSUAL_NAME}.json"
        write_pair(self.scene)
        self.state = self.wine.user / "AppData/Local/efield"
        self.addCleanup(shutil.rmtree, self.state, ignore_errors=True)
        self.addCleanup(self.wine.run, "taskkill", "/f", "/im", "efield.exe")

    def find(self, title):
        """Waits for a window with this title, and gives it the keyboard."""
        window = eventually(lambda: self.wine.xdotool("search", "--onlyvisible", "--name", title), title)
        self.wine.xdotool("windowfocus", "--sync", window)
        return window

    def wait_until_closed(self, title):
        eventually(lambda: not self.wine.xdotool("search", "--onlyvisible", "--name", title), "it to close")

    def open(self, *arguments):
        command = ["wine", self.wine.installed / "efield.exe", *arguments, "--screenshot-dir", "shots"]
        self.program = subprocess.Popen(command, env=self.wine.environment, cwd=self.folder)
        self.addCleanup(self.program.wait)
        self.addCleanup(self.program.kill)
        self.window = self.find(". - efield")

    def open_scene(self):
        self.open(self.scene.name, "--size", "1200x800", "--no-panel")

    def drag_the_negative_charge(self):
        self.wine.xdotool("mousemove", "--window", self.window, 800, 400, "mousedown", 1, "sleep", 0.1,
                          "mousemove", "--window", self.window, 700, 200, "sleep", 0.1, "mouseup", 1)

    def wait_for_the_dragged_charge_in(self, files):
        def is_there():
            charges = [json.loads(file.read_text())["charges"][1] for file in files()]
            return (0.5, 1) in [(charge["x"], charge["y"]) for charge in charges]

        eventually(is_there, "the dragged charge to be saved")

    def screenshot(self):
        before = set(self.folder.glob("shots/*.png"))
        self.wine.xdotool("key", "F12")
        return eventually(lambda: set(self.folder.glob("shots/*.png")) - before, "a screenshot").pop()

    def choose(self, keys, title, name):
        self.wine.xdotool("key", keys)
        self.find(f"^{title}$")
        self.wine.xdotool("key", "Home", "shift+End", "type", name)
        self.wine.xdotool("key", "Return")
        self.wait_until_closed(title)
        self.find(". - efield")

    def quit(self):
        self.wine.xdotool("key", "ctrl+q")
        self.assertEqual(self.program.wait(PATIENCE), 0)

    def test_dragging_a_charge(self):
        self.open_scene()
        self.assertEqual(hue(self.screenshot(), 825, 385), "blue")
        self.drag_the_negative_charge()
        picture = self.screenshot()
        self.assertEqual(hue(picture, 725, 185), "blue")
        self.assertNotEqual(hue(picture, 825, 385), "blue")
        self.wine.xdotool("key", "ctrl+s")
        self.wait_for_the_dragged_charge_in(lambda: [self.scene])
        self.quit()
        self.assertEqual(self.names(), ["shots", self.scene.name])
        settings = json.loads((self.wine.user / "AppData/Roaming/efield/settings.json").read_text())
        self.assertEqual(settings["recent_files"][0], self.wine.windows_path(self.scene))

    def test_the_native_dialogs_save_and_open(self):
        write_pair(self.folder / "other.json", title="The other scene")
        self.open_scene()
        self.drag_the_negative_charge()
        self.choose("ctrl+shift+s", "Save the scene", "copy.v2")
        self.wait_for_the_dragged_charge_in(lambda: self.folder.glob("copy.v2.json"))
        self.choose("ctrl+o", "Open a scene", "other")
        self.find("other.* - efield")
        self.quit()

    def test_work_is_recovered_from_appdata_after_a_crash(self):
        self.open_scene()
        self.drag_the_negative_charge()
        self.wait_for_the_dragged_charge_in(lambda: self.state.glob("autosave-*/*.json"))
        crashed, = self.state.iterdir()
        self.program.kill()
        self.wait_until_closed(". - efield")

        def press_recover():
            self.wine.xdotool("mousemove", "--window", self.window, 436, 432, "click", 1, "sleep", 0.5)
            return not crashed.exists()

        self.open("dipole", "--size", "1200x800")
        eventually(press_recover, "the recovery")
        self.wine.xdotool("key", "ctrl+s")
        self.wait_for_the_dragged_charge_in(lambda: [self.scene])
        self.quit()
        self.assertEqual(list(self.state.iterdir()), [])

    def test_the_display_scale_enlarges_the_charges(self):
        def is_in_the_marker():
            self.open_scene()
            picture = self.screenshot()
            self.quit()
            return pixel(picture, 410, 410) == pixel(picture, 405, 405)

        self.assertFalse(is_in_the_marker())
        setting = r"HKCU\Control Panel\Desktop", "/v", "LogPixels", "/f"
        self.wine.run("reg", "add", *setting, "/t", "REG_DWORD", "/d", "192")
        self.addCleanup(self.wine.run, "reg", "delete", *setting)
        self.assertTrue(is_in_the_marker())

    def test_a_fault_is_shown_when_there_is_no_terminal(self):
        # Like Explorer, "start" passes on no standard streams.
        self.wine.run("start", self.wine.windows_path(self.wine.installed / "efield.exe"), "absent.json")
        self.find("^efield$")
