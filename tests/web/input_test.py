"""The mouse, the keys and fingers."""

from browser import InBrowser, until


class Mouse(InBrowser):
    def test_drags_a_charge_and_takes_one_from_the_tray(self):
        self.open()
        self.drag(self.spot(-1, 0), self.spot(-1.5, 1))
        self.drag("Negative charge", self.spot(0, -1))
        self.assert_at(self.charges()[0], -1.5, 1)
        self.assert_at(self.charges()[2], 0, -1)

    def test_scrolling_zooms_about_the_pointer(self):
        self.open()
        at = self.spot(-2, 1)
        self.mouse("mouseMoved", at)
        self.mouse("mouseWheel", at, deltaX=0, deltaY=-100)
        until(lambda: self.scene()["view"]["height"] == 4 / 1.25)
        self.assertAlmostEqual(self.spot(-2, 1)[0], at[0], delta=1)

    def test_right_click_opens_the_menu(self):
        self.open()
        self.click(self.spot(-1, 0), button="right")
        self.click("Flip sign")
        self.assertEqual(self.charges()[0]["q"], -2e-9)


class Keys(InBrowser):
    def test_alone_select_type_and_undo_with_ctrl_or_cmd(self):
        self.open()
        self.keys("n", "Enter", "5", "Enter")
        self.assertEqual(self.charges()[0]["q"], 5e-9)
        self.keys("Cmd+z")
        self.assertEqual(self.charges()[0]["q"], 2e-9)
        self.keys("Ctrl+y")
        self.assertEqual(self.charges()[0]["q"], 5e-9)

    def test_reach_the_panel(self):
        self.open()
        before = self.scene()["display"]["layers"]
        self.keys("m", *["ArrowDown"] * 4, " ", "Escape", "n", "x")
        self.assertNotEqual(self.scene()["display"]["layers"], before)
        self.assertEqual(self.charges()[0]["q"], -2e-9)

    def test_tab_leaves_the_picture_for_the_commands(self):
        self.open()
        self.keys("Tab", "Enter", "Tab")
        self.assertEqual(self.js("return document.activeElement.textContent"), "New scene (Shift+C)")
        self.keys("Enter")
        self.assertEqual(self.charges(), [])
        self.assertEqual(self.js("return document.activeElement.id"), "picture")

    def test_the_browser_keeps_its_own(self):
        self.open()
        is_kept = """const event = new KeyboardEvent("keydown", {...arguments[0], cancelable: true});
            return picture.dispatchEvent(event)"""
        for key in "r", "l", "t", "n", "+", "-":
            self.assertTrue(self.js(is_kept, {"key": key, "ctrlKey": True}), key)
        self.assertTrue(self.js(is_kept, {"key": "F12"}))
        self.assertFalse(self.js(is_kept, {"key": "d", "ctrlKey": True}))

    def test_present_in_full_screen(self):
        self.open()
        self.keys("Shift+F")
        until(lambda: self.js("return document.fullscreenElement !== null"))
        self.assertIsNone(self.area("File"))
        self.js("return document.exitFullscreen()")
        until(lambda: self.area("File"))

    def test_copy_and_paste_between_tabs(self):
        self.open()
        self.keys("n", "Ctrl+c")
        self.new_tab()
        self.open({})
        self.keys("Ctrl+v")
        self.assertEqual([charge["q"] for charge in until(self.charges, 20)], [2e-9])

    def test_play_moves_the_charges(self):
        self.open()
        before = self.js("return efield.probe(-0.5, 0).potential")
        self.keys(" ")
        until(lambda: self.js("return efield.probe(-0.5, 0).potential") != before)

    def test_a_screen_reader_gets_the_scene_the_readings_and_the_selection(self):
        self.open(
            {
                "title": "<b>One</b>",
                "charges": [{"x": 0, "y": 0, "q": "1 nC"}],
                "instruments": [{"type": "probe", "x": 1, "y": 0}],
            }
        )
        until(lambda: "Probe: V 8.988 V" in self.text_of("description"), 20)
        self.assertIn("<b>One</b>", self.text_of("description"))
        self.keys("n")
        self.await_notice("Charge of +1 nC at x 0 m, y 0 m")


class Touch(InBrowser):
    size, touch = (390, 760), True

    def test_an_upright_phone_shows_the_whole_scene_above_the_sheet(self):
        self.visit("#example=dipole")
        for charge in self.charges():
            x, y = self.spot(charge["x"], charge["y"])
            self.assertTrue(30 < x < 360 and y < self.area("Play or pause")["y"] - 100, (x, y))
        for name in "File", "Help", "More ↑", "Play or pause", "Timeline", "Test charge":
            area = self.area(name)
            self.assertTrue(area["x"] >= 0 and area["x"] + area["width"] <= 390 and area["y"] > 500, name)
            self.assertGreaterEqual(area["height"], 20 if name == "Timeline" else 40, name)

    def test_a_finger_drags_a_charge_that_it_just_misses(self):
        self.open()
        (x, y), (to_x, to_y) = self.spot(-1, 0), self.spot(-0.5, 1)
        self.swipe([(x, y + 25)], [(to_x, to_y + 25)])
        self.assert_at(self.charges()[0], -0.5, 1)
        self.swipe([self.place("Positive charge")], [self.spot(0, -1)])
        self.assert_at(self.charges()[2], 0, -1)

    def test_two_fingers_zoom_and_pan_and_move_nothing(self):
        self.open()
        charges = self.charges()
        (left, y), (right, _) = self.spot(-1, 0), self.spot(1, 0)
        ends = [(left + 60, y - 100), (right - 90, y - 100)]
        self.swipe([(left, y), (right, y)], ends)
        self.assertEqual(self.charges(), charges)
        for x, end in zip((-1, 1), ends):
            for found, expected in zip(self.spot(x, 0), end):
                self.assertAlmostEqual(found, expected, delta=1)

    def test_a_long_press_opens_the_menu_and_a_field_takes_the_on_screen_keyboard(self):
        self.open()
        self.fingers("touchStart", self.spot(1, 0))
        until(lambda: self.area("Flip sign"), 20)
        self.fingers("touchEnd")
        self.tap("Type its values")
        until(lambda: self.js("return document.activeElement.id") == "typing", 20)
        self.type("-38")
        self.js("document.execCommand('delete')")
        self.type(" µC\n")
        self.assertEqual(self.charges()[1]["q"], -3e-6)
        self.assertEqual(self.js("return document.activeElement.id"), "picture")

    def test_a_finger_scrolls_the_sheet_without_pressing_anything(self):
        self.open()
        self.tap("More ↑")
        self.assertLess(self.spot(0, 0)[1], self.area("File")["y"] - 50)
        scene = self.scene()
        x, y = self.place("Show")
        self.swipe([(x, y + 100)], [(x, y + 60)])
        self.assertAlmostEqual(self.place("Show")[1], y - 40, delta=2)
        self.assertEqual(self.scene(), scene)
