"""The scene that most tests start from."""

import json
from pathlib import Path

COULOMB_CONSTANT = 8.9875517862e9


def write_pair(path: Path, **more: object) -> None:
    """+2 nC at (-1, 0) and -1 nC at (1, 0). The view is 4 m high, so at 1200x800 a metre is 200 pixels."""
    charges = [{"x": -1, "y": 0, "q": "2 nC"}, {"x": 1, "y": 0, "q": "-1 nC"}]
    path.write_text(json.dumps({"view": {"x": 0, "y": 0, "height": 4}, "charges": charges, **more}))
