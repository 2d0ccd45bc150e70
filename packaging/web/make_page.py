"""Puts the page together as one file: make_page.py BUILT_FOLDER OUTPUT"""

import base64
import gzip
import html
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "app/web/page"
MOST_BYTES = 6_000_000
PARTS = 10


def program_parts(wasm: bytes) -> str:
    """The compressed program in base 64. The browser runs the line after each part as it arrives."""
    packed = gzip.compress(wasm, mtime=0)
    size = -(-len(packed) // PARTS)
    parts = [packed[start:][:size] for start in range(0, len(packed), size)]
    return "\n".join(
        f'<script type="application/gzip">{base64.b64encode(part).decode()}</script>\n'
        f'<script>document.getElementById("progress").value = {i + 1}</script>'
        for i, part in enumerate(parts)
    )


def script(path: Path) -> str:
    text = path.read_text()
    if re.search("</script|<!--", text, re.IGNORECASE):
        sys.exit(f"{path} has text that would end its script element")
    return text


def main(built: Path, output: Path) -> None:
    fillings = {
        "style": (PAGE / "page.css").read_text(),
        "icon": base64.b64encode((ROOT / "packaging/efield.svg").read_bytes()).decode(),
        "steps": str(PARTS + 1),
        "program": program_parts((built / "efield.wasm").read_bytes()),
        "runtime": script(built / "efield.js"),
        "script": script(built / "page.js"),
        "notices": html.escape((built / "notices.txt").read_text(), quote=False),
    }
    page = re.sub(r"@(\w+)@", lambda match: fillings[match[1]], (PAGE / "page.html.in").read_text()).encode()
    if len(page) > MOST_BYTES:
        sys.exit(f"the page has {len(page):,} bytes, and the limit is {MOST_BYTES:,}")
    output.write_bytes(page)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
