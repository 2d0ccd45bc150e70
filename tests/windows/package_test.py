"""The program's file, the zip, the installer and the uninstaller."""

import re
import subprocess
import zipfile

from wine import BUILD, WineTest, eventually

SYSTEM_DLLS = {"advapi32", "dwrite", "gdi32", "kernel32", "msvcrt", "ole32", "opengl32", "shell32", "user32",
               "api-ms-win-core-synch-l1-2-0"}
PATH_VALUE = r"HKCU\Environment", "/v", "Path"
UNINSTALL_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\efield"


def headers_of(program):
    return subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", program], text=True)


class Programs(WineTest):
    def test_they_need_only_system_dlls(self):
        for name in "efield.exe", "efield.com":
            needed = set(re.findall(r"dll name: (.*)\.dll", headers_of(self.wine.installed / name).lower()))
            self.assertIn("kernel32", needed)
            self.assertLessEqual(needed, SYSTEM_DLLS)

    def test_a_double_click_opens_no_console(self):
        self.assertRegex(headers_of(self.wine.installed / "efield.exe"), r"Subsystem.*\(Windows GUI\)")

    def test_it_has_an_icon_and_scales_for_each_monitor(self):
        self.assertIn("GLFW_ICON", headers_of(self.wine.installed / "efield.exe"))
        self.assertIn(b">PerMonitorV2<", (self.wine.installed / "efield.exe").read_bytes())

    def test_the_zip_has_the_notices_and_a_program_that_runs_alone(self):
        with zipfile.ZipFile(next(BUILD.glob("packages/*.zip"))) as archive:
            files = {name.split("/", 1)[1]: archive.read(name) for name in archive.namelist()}
        self.assertLessEqual({"efield.com", "docs/windows.md"}, files.keys())
        compiled = [library.stem.removeprefix("liblib_") for library in BUILD.glob("liblib_*.a")]
        self.assertIn("cairo", compiled)
        for library in [*compiled, "libz", "gcc", "mingw", "dejavu", "eigen"]:
            self.assertRegex(files["LICENSE.txt"].decode(), f"contains parts of .*{library}")
        (self.folder / "efield.exe").write_bytes(files["efield.exe"])
        self.assertIn("dipole", self.wine.run(self.folder / "efield.exe", "examples").stdout)


class Installer(WineTest):
    def setUp(self):
        super().setUp()
        self.shortcut = self.wine.user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/efield.lnk"

    def user_path(self):
        return re.search(r"_SZ {4}(.*)\r", self.wine.run("reg", "query", *PATH_VALUE).stdout).group(1)

    def set_user_path(self, value):
        self.wine.run("reg", "add", *PATH_VALUE, "/t", "REG_EXPAND_SZ", "/d", value, "/f")

    def is_listed(self):
        return self.wine.run("reg", "query", UNINSTALL_KEY).returncode == 0

    def uninstall(self):
        self.addCleanup(self.wine.install)
        # It goes on in a copy of itself, which takes it off the list last.
        self.wine.run(self.wine.installed / "uninstall.exe", "/S")
        eventually(lambda: not self.is_listed(), "the uninstaller")

    def test_it_needs_no_administrator(self):
        self.assertIn(b'level="asInvoker"', next(BUILD.glob("packages/*-setup.exe")).read_bytes())
        self.assertNotIn("efield", (self.wine.home / ".wine/system.reg").read_text())

    def test_uninstalling_leaves_only_what_is_the_users(self):
        self.assertIn(b"efield.exe", self.shortcut.read_bytes())
        self.assertTrue(self.is_listed())
        self.set_user_path(r"%USERPROFILE%\bin;C:\other")
        self.wine.install()
        self.wine.install()
        installed = self.wine.windows_path(self.wine.installed)
        self.assertEqual(self.user_path(), rf"%USERPROFILE%\bin;C:\other;{installed}")
        own = self.wine.installed / "docs/mine.json"
        own.write_text("{}")
        self.addCleanup(own.unlink)

        self.uninstall()
        self.assertEqual(sorted(self.wine.installed.rglob("*")), [own.parent, own])
        self.assertFalse(self.shortcut.exists())
        self.assertEqual(self.user_path(), r"%USERPROFILE%\bin;C:\other")
        self.assertNotIn("efield", self.wine.run("reg", "query", r"HKCU\Software\Classes", "/s").stdout)

    def test_a_long_path_is_not_cut_short(self):
        self.addCleanup(self.set_user_path, self.user_path())
        long = ";".join(rf"C:\tools\{number}" for number in range(900))
        self.set_user_path(long)
        self.wine.install()
        self.assertEqual(self.user_path(), long)
