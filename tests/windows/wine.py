"""A Windows for the tests: Wine, in a new prefix and under its own Xvfb, with efield installed."""

import atexit
import functools
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from typing import Callable, TypeVar

BUILD = Path(__file__).resolve().parents[2] / "build-windows"
# Letters of three scripts, and one that takes two units of UTF-16.
UNUSUAL_NAME = "é заряд 电 𝔼"
PATIENCE = 180  # seconds; only a test that has failed waits so long

Value = TypeVar("Value")


def eventually(get: Callable[[], Value], what: str) -> Value:
    """The first value that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (value := get()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.1)
    return value


class Wine:
    def __init__(self) -> None:
        self.home = Path(tempfile.mkdtemp(prefix="efield-wine-"))
        self.xvfb = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        assert self.xvfb.stdout
        self.environment = {
            "PATH": os.environ["PATH"], "HOME": str(self.home), "LC_ALL": "C.UTF-8", "WINEDEBUG": "-all",
            "DISPLAY": f":{self.xvfb.stdout.readline().strip()}",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}
        self.drive = self.home / ".wine/drive_c"
        atexit.register(self.close)
        self.drive.parent.mkdir()
        # Wine's own processes start here and stay, so that none holds on to a test's pipes.
        for command in ["wineserver", "--persistent"], ["wine", "wineboot", "--init"]:
            subprocess.run(command, env=self.environment, check=True, stdout=subprocess.DEVNULL,
                           stderr=subprocess.DEVNULL)
        self.user = next(folder for folder in (self.drive / "users").iterdir() if folder.name != "Public")
        self.installed = self.user / "AppData/Local/Programs/efield"
        self.install()

    def close(self) -> None:
        for option in "--kill", "--wait":
            subprocess.run(["wineserver", option], env=self.environment, check=False)
        self.xvfb.terminate()
        self.xvfb.communicate()
        shutil.rmtree(self.home)

    def windows_path(self, path: Path) -> str:
        return "C:\\" + str(path.relative_to(self.drive)).replace("/", "\\")

    def run(self, *command: str | Path, cwd: Path | None = None,
            **variables: str) -> subprocess.CompletedProcess[str]:
        # Files rather than pipes, which a process that Wine starts meanwhile would keep open.
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            status = subprocess.call(["wine", *command], env=self.environment | variables, timeout=PATIENCE,
                                     cwd=cwd or self.drive, stdin=subprocess.DEVNULL, stdout=output,
                                     stderr=errors)
            output.seek(0)
            errors.seek(0)
            texts = output.read().decode(), errors.read().decode()
        return subprocess.CompletedProcess(command, status, *texts)

    def install(self) -> None:
        self.run(next(BUILD.glob("packages/*-setup.exe")), "/S").check_returncode()

    def xdotool(self, *arguments: object) -> str:
        return subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, capture_output=True,
                              text=True, check=False).stdout.strip()


@functools.cache
def shared_wine() -> Wine:
    return Wine()


class WineTest(unittest.TestCase):
    """Each test has a new folder, with an unusual name, in which efield runs."""

    def setUp(self) -> None:
        self.wine = shared_wine()
        self.folder = Path(tempfile.mkdtemp(prefix=UNUSUAL_NAME, dir=self.wine.drive))

    def efield(self, *arguments: str, status: int = 0, **variables: str) -> subprocess.CompletedProcess[str]:
        result = self.wine.run(self.wine.installed / "efield.com", *arguments, cwd=self.folder, **variables)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def names(self) -> list[str]:
        return sorted(os.listdir(self.folder))

    def with_fake_ffmpeg(self) -> dict[str, str]:
        """The variables that put it on the PATH."""
        folder = Path(tempfile.mkdtemp(prefix=UNUSUAL_NAME, dir=self.wine.drive))
        shutil.copy(BUILD / "tests/windows/fake_ffmpeg.exe", folder / "ffmpeg.exe")
        return {"WINEPATH": self.wine.windows_path(folder)}
