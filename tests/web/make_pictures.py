"""Makes the manual's pictures: figures with the native program, and the window with the page."""

import unittest
from collections.abc import Sequence

from browser import ROOT, InBrowser, native
from PIL import Image

GAP = 6


def save(name: str, pictures: Sequence[Image.Image], columns: int = 1) -> None:
    """Sets pictures of one height in rows."""
    rows = [pictures[start:][:columns] for start in range(0, len(pictures), columns)]
    height = pictures[0].height + GAP
    width = sum(picture.width + GAP for picture in rows[0])
    sheet = Image.new("RGB", (width - GAP, len(rows) * height - GAP), "#888")
    for i, row in enumerate(rows):
        left = 0
        for picture in row:
            sheet.paste(picture, (left, i * height))
            left += picture.width + GAP
    sheet.save(ROOT / f"docs/pictures/{name}.png", optimize=True)


class Pictures(InBrowser):
    size = (1366, 768)

    def figures(self, name: str, columns: int, *commands: str) -> None:
        """Each command is what follows `efield render`."""
        size, path = f"{1500 // columns}x{940 // columns}", self.folder / "figure.png"
        pictures = []
        for command in commands:
            native("render", *command.split(), "--size", size, "-o", path)
            pictures.append(Image.open(path).convert("RGB"))
        save(name, pictures, columns)

    def enter(self, values: dict[str, str]) -> None:
        for field, text in values.items():
            self.click(field)
            self.keys("Ctrl+a")
            self.type(text + "\n")

    def make_figures(self) -> None:
        layers = "potential,contours", "texture", "strength,forces", "arrows,grid"
        self.figures("layers", 2, *[f"unequal-pair --layers {each},charges,legend" for each in layers])
        self.figures("instruments", 2, "coulomb", "dipole-torque", "gauss-wire", "charged-ball")
        self.figures("steps", 2, "grounded-plane --step 1", "grounded-plane --step 2")
        self.figures("themes", 3, *[f"quadrupole --theme {theme}" for theme in ("dark", "light", "print")])
        self.figures("conductors", 2, "capacitor", "faraday-cage", "cavity", "polarised")
        self.figures("space", 2, "dipole-3d", "capacitor-3d", "salt", "rutherford-hill")
        self.figures("large-scenes", 2, "crowd", "million")

    def make_window(self) -> None:
        self.visit("#example=dipole")
        self.click("Measure")
        save("window", [self.picture()])
        self.keys("g")
        for _ in range(20):  # its pictures are drawn one by one
            self.settle()
        save("gallery", [self.picture()])

    def make_problem(self) -> None:
        self.open({})
        self.click("Measure")
        for key, q, x in ("-", "-5 uC", "20 cm"), ("+", "3 uC", "0"):
            self.click((300, 200))
            self.keys(key)
            self.enter({"Charge": q, "x": x, "y": "0"})
        self.keys("f")
        self.click("Probe")
        self.click((300, 200))
        self.enter({"x": "10 cm", "y": "0"})
        self.click(self.spot(0, 0))
        save("problem", [self.picture()])


class TouchPictures(InBrowser):
    touch = True

    def make_touch(self) -> None:
        pictures = []
        for width, scene in (390, "capacitor"), (1024, "faraday-cage"):
            self.resize((width, 760))
            self.visit(f"#example={scene}")
            pictures.append(self.picture())
        save("touch", pictures, 2)


if __name__ == "__main__":
    loader = unittest.TestLoader()
    loader.testMethodPrefix = "make_"
    unittest.main(testLoader=loader)
