"""The commands of the installed program."""

import json
import math
import struct
import subprocess
from xml.etree import ElementTree

from pictures import hue
from scenes import COULOMB_CONSTANT, write_pair
from wine import BUILD, UNUSUAL_NAME, WineTest

SCENE = UNUSUAL_NAME + ".json"


def potential_of_pair(x, y):
    return COULOMB_CONSTANT * (2e-9 / math.hypot(x + 1, y) - 1e-9 / math.hypot(x - 1, y))


class PairTest(WineTest):
    def setUp(self):
        super().setUp()
        write_pair(self.folder / SCENE)

    def result_of(self, command, *options):
        return json.loads(self.efield(command, SCENE, *options).stdout)


class Numbers(PairTest):
    def test_probe_info_and_flux_follow_coulomb(self):
        reading, = self.result_of("probe", "--at", "0,500000µm")
        self.assertAlmostEqual(reading["potential"] / potential_of_pair(0, 0.5), 1, 8)
        self.assertAlmostEqual(self.result_of("info")["potential_energy"] / COULOMB_CONSTANT / -1e-18, 1, 8)
        flux = self.result_of("flux", "--circle", "-1,0,0.5")["flux"]
        self.assertAlmostEqual(flux / (4 * math.pi * COULOMB_CONSTANT * 2e-9), 1, 4)

    def test_lines_and_contours(self):
        lines = self.result_of("lines", "--count", "16")
        self.assertEqual(sum(line["from"] == 0 for line in lines), 16)
        contour, = self.result_of("contours", "--level", "30")
        for x, y in contour["points"]:
            self.assertAlmostEqual(potential_of_pair(x, y), 30, delta=0.1)

    def test_both_methods_give_the_field(self):
        charges = [(math.sin(i) * 1.5, math.cos(7 * i) * 1.5) for i in range(3000)]
        (self.folder / "many.csv").write_text("x,y,q\n" + "".join(f"{x},{y},1e-9\n" for x, y in charges))
        self.efield("convert", "many.csv", "-o", "many.json")
        scene = json.loads((self.folder / "many.json").read_text()) | {"view": {"x": 0, "y": 0, "height": 4}}
        (self.folder / "many.json").write_text(json.dumps(scene))
        corner = sum(COULOMB_CONSTANT * 1e-9 / math.hypot(x + 2.99, y - 1.99) for x, y in charges)
        for method in "direct", "fast":
            self.efield("render", "many.json", "--size", "300x200", "--method", method, "-o", "field.npy")
            first, = struct.unpack_from("<f", (self.folder / "field.npy").read_bytes()[-300 * 200 * 12:])
            self.assertAlmostEqual(first / corner, 1, 4, method)

    def test_simulate_keeps_the_energy(self):
        write_pair(self.folder / SCENE, charges=[{"x": x, "y": 0, "q": 1e-6, "mass": 1e-3} for x in (-1, 1)])
        self.efield("simulate", SCENE, "--time", "1", "-o", SCENE)
        info = self.result_of("info")
        self.assertGreater(info["kinetic_energy"], 1e-3)
        energy = info["kinetic_energy"] + info["potential_energy"]
        self.assertAlmostEqual(energy / COULOMB_CONSTANT / 5e-13, 1, 3)

    def test_every_example_is_drawn(self):
        names = [line.split()[0] for line in self.efield("examples").stdout.splitlines()]
        self.assertIn("dipole", names)
        for name in names:
            self.efield("render", name, "--size", "160x100", "-o", f"{name}.png")
        self.assertEqual(len({(self.folder / f"{name}.png").read_bytes() for name in names}), len(names))


class Exports(PairTest):
    def assert_shows_the_pair(self, picture):
        self.assertEqual([hue(picture, 180, 192), hue(picture, 412, 192)], ["red", "blue"])

    def render(self, name):
        result = self.efield("render", SCENE, "--size", "600x400", "-o", name)
        self.assertEqual(result.stderr, "")
        return self.folder / name

    def test_png_and_svg(self):
        self.assert_shows_the_pair(self.render(UNUSUAL_NAME + ".png"))
        self.assertIn("V", "".join(ElementTree.parse(self.render("a.svg")).getroot().itertext()))

    def test_pdf_has_the_picture_and_text_in_a_system_font(self):
        write_pair(self.folder / SCENE, title="Поле 电场")
        pdf = self.render("a.pdf")
        self.assertIn("Поле 电场", subprocess.check_output(["pdftotext", pdf, "-"], text=True))
        subprocess.check_call(["pdftoppm", "-r", "192", "-png", "-singlefile", pdf, self.folder / "page"])
        self.assert_shows_the_pair(self.folder / "page.png")

    def record(self, **more):
        return self.efield("record", SCENE, "--time", "1ms", "--duration", "1", "--fps", "3",
                           "--size", "600x400", "-o", "a.mp4", **more)

    def test_ffmpeg_on_the_path_gets_the_frames(self):
        self.record(**self.with_fake_ffmpeg())
        header, frames = (self.folder / "a.mp4").read_bytes().split(b"\n\n", 1)
        self.assertEqual(len(frames), 3 * 600 * 400 * 3)
        video = self.folder / "real.mp4"
        subprocess.run([*header.decode().splitlines()[:-1], video], input=frames, check=True)
        self.assert_shows_the_pair(video)

    def test_a_failed_video_leaves_the_old_file(self):
        (self.folder / "a.mp4").write_text("old")
        result = self.record(status=1, FAKE_FFMPEG_COMPLAINT="no luck", **self.with_fake_ffmpeg())
        self.assertEqual(result.stderr, "efield: a.mp4: ffmpeg failed: no luck\n")
        self.assertEqual((self.folder / "a.mp4").read_text(), "old")
        self.assertEqual(self.names(), ["a.mp4", SCENE])

    def test_ffmpeg_is_not_taken_from_the_current_folder(self):
        (self.folder / "ffmpeg.exe").write_bytes((BUILD / "tests/windows/fake_ffmpeg.exe").read_bytes())
        self.assertIn("winget install ffmpeg", self.record(status=1).stderr)


class Files(PairTest):
    def test_a_table_in_windows_1252(self):
        (self.folder / "a.csv").write_bytes("x,y,q (µC)\r\n0,0,3\r\n".encode("cp1252"))
        self.assertAlmostEqual(json.loads(self.efield("info", "a.csv").stdout)["net_charge"], 3e-6, 12)
        (self.folder / "a.csv").write_bytes(b"x,y,q\r\n0,0,3\x81\r\n")
        self.assertIn("line 2: this is not text", self.efield("info", "a.csv", status=2).stderr)

    def test_bad_paths_are_named(self):
        absent = self.wine.windows_path(self.folder / "absent" / SCENE)
        self.assertIn(f"{absent}: cannot read", self.efield("info", absent, status=2).stderr)
        for path in absent, "what?.json":
            self.assertIn(f"{path}: cannot write", self.efield("convert", SCENE, "-o", path, status=2).stderr)
        self.assertEqual(self.names(), [SCENE])

    def test_a_file_that_is_open_elsewhere_is_kept(self):
        # The shell holds the file open for as long as the command runs.
        (self.folder / "a.csv").write_text("old")
        result = self.wine.run("cmd", "/c", "efield convert dipole -o a.csv <a.csv", cwd=self.folder)
        self.assertIn("open in another program, or protected; the old file is unchanged", result.stderr)
        self.assertEqual((self.folder / "a.csv").read_text(), "old")
        self.assertEqual(self.names(), ["a.csv", SCENE])

    def test_what_windows_lacks_is_refused(self):
        self.assertIn("CUDA cannot be used", self.efield("info", SCENE, "--backend", "cuda", status=1).stderr)
        self.assertIn("only glfw", self.efield("--window", "glut", status=2).stderr)


class Threads(WineTest):
    def test_a_wait_may_time_out_as_it_is_notified(self):
        self.assertEqual(self.wine.run(BUILD / "tests/windows/timed_waits.exe").returncode, 0)


class Terminal(PairTest):
    def in_terminal(self, command_line, ctrl_c_at="never shown"):
        terminal = BUILD / "tests/windows/terminal.exe"
        return self.wine.run(terminal, ctrl_c_at, command_line, cwd=self.folder)

    def test_the_shell_finds_it_waits_and_gets_its_status(self):
        script = ["efield info dipole", "echo A %errorlevel%", "efield info absent", "echo B %errorlevel%"]
        (self.folder / "a.bat").write_text("".join(f"@{line}\r\n" for line in script))
        self.assertRegex(self.in_terminal("cmd /c a.bat").stdout, "net_charge.*A 0.*no such file.*B 2")

    def test_both_programs_write_unicode_to_the_console(self):
        for program in "efield.com", "efield.exe":
            self.assertRegex(self.in_terminal(f"{program} info заряд.json").stdout, "^efield: заряд.json: ")

    def test_ctrl_c_leaves_the_old_file(self):
        (self.folder / "a.json").write_text("old")
        result = self.in_terminal("efield.com simulate crowd --time 1e6 -o a.json", ctrl_c_at="Ctrl+C stops")
        self.assertIn("interrupted; no file was changed", result.stdout)
        self.assertNotEqual(result.returncode, 0)
        self.assertEqual((self.folder / "a.json").read_text(), "old")
        self.assertEqual(self.names(), ["a.json", SCENE])
