"""Debian has no driver for Firefox, so this opens the page under Xvfb and looks at the screen."""

import base64
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from browser import PAGE, PAIR, is_blue, is_red, until
from PIL import ImageGrab

# A profile that shows no welcome page and looks up no host.
SETTINGS = {
    "browser.aboutwelcome.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "browser.preonboarding.enabled": False,
    "termsofuse.bypassNotification": True,
    "network.dns.disabled": True,
    "webgl.force-enabled": True,
}


class Firefox(unittest.TestCase):
    def start(self, *command, **options):
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def test_draws_a_linked_scene_and_follows_a_drag(self):
        home = Path(self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        (home / "user.js").write_text(
            "".join(f'user_pref("{key}", {json.dumps(on)});\n' for key, on in SETTINGS.items())
        )
        server = self.start(
            "Xvfb", "-displayfd", "1", "-screen", "0", "1000x700x24", stdout=subprocess.PIPE, text=True
        )
        display = ":" + server.stdout.readline().strip()
        environment = {**os.environ, "DISPLAY": display, "HOME": str(home)}
        link = f"{PAGE.as_uri()}#panel=0&scene={base64.urlsafe_b64encode(json.dumps(PAIR).encode()).decode()}"
        self.start(
            "firefox-esr", "--profile", home, "--width", "1000", "--height", "700", link, env=environment
        )

        def middle_of(is_coloured):
            screen = ImageGrab.grab(xdisplay=display)
            places = [
                (x, y)
                for x in range(200, 1000, 2)
                for y in range(160, 690, 2)
                if is_coloured(pixel := screen.getpixel((x, y))) and max(pixel) > 200
            ]
            return len(places) > 50 and [sorted(axis)[len(places) // 2] for axis in zip(*places)]

        x, y = until(lambda: middle_of(is_blue) and middle_of(is_red))
        self.assertLess(x, middle_of(is_blue)[0] - 200)
        subprocess.run(
            f"xdotool mousemove {x} {y} mousedown 1 mousemove {x} {y - 120} mouseup 1".split(),
            env=environment,
            check=True,
        )
        until(lambda: (middle_of(is_red) or [x, y])[1] < y - 100, 60)
