"""Puts the page together as one file: make_page.py BUILT_FOLDER DOWNLOADS_FOLDER OUTPUT"""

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

# What is compiled into the page brings its notice along.
DEBIAN_PACKAGES = [
    "fonts-dejavu-core",
    "libeigen3-dev",
    "libfast-float-dev",
    "libfmt-dev",
    "libglm-dev",
    "libstb-dev",
    "libutfcpp-dev",
    "nlohmann-json3-dev",
]
LICENCE_FILES = {
    "Dear ImGui": "sources/imgui/LICENSE.txt",
    "FreeType": "sources/freetype/docs/FTL.TXT",
    "FriBidi": "sources/fribidi/COPYING",
    "HarfBuzz": "sources/harfbuzz/COPYING",
    "Emscripten": "emscripten/lib/emscripten-*/LICENSE",
    "musl": "emscripten/lib/emscripten-*/system/lib/libc/musl/COPYRIGHT",
    "libc++ and Highway": "emscripten/lib/emscripten-*/system/lib/libcxx/LICENSE.TXT",
}


def notices(downloads: Path) -> str:
    files = {name: next(downloads.glob(pattern)) for name, pattern in LICENCE_FILES.items()}
    files |= {package: Path("/usr/share/doc", package, "copyright") for package in DEBIAN_PACKAGES}
    return (ROOT / "LICENSE").read_text() + "".join(
        f"\n\n==== The page contains parts of {name} ====\n\n{file.read_text()}"
        for name, file in files.items()
    )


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


def main(built: Path, downloads: Path, output: Path) -> None:
    fillings = {
        "style": (PAGE / "page.css").read_text(),
        "icon": base64.b64encode((ROOT / "packaging/efield.svg").read_bytes()).decode(),
        "steps": str(PARTS + 1),
        "program": program_parts((built / "efield.wasm").read_bytes()),
        "runtime": script(built / "efield.js"),
        "script": script(built / "page.js"),
        "notices": html.escape(notices(downloads), quote=False),
    }
    page = re.sub(r"@(\w+)@", lambda match: fillings[match[1]], (PAGE / "page.html.in").read_text()).encode()
    if len(page) > MOST_BYTES:
        sys.exit(f"the page has {len(page):,} bytes, and the limit is {MOST_BYTES:,}")
    output.write_bytes(page)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
