"""Checks the rules of docs/architecture.md that the compiler cannot: check_layout.py ROOT"""

import re
import sys
from collections import Counter
from pathlib import Path
from typing import Iterator

# From the bottom up. Each may include only from itself and those before it.
LAYERS = ["platform", "kernels", "scene", "physics", "figure", "render", "ui", "app", "tests", "bench"]
MOST_FILES_IN_A_FOLDER = 25
SOURCES = {".cpp", ".hpp", ".cu", ".cuh"}

# The headers of a library, and the folders of the program that may include them.
LIBRARIES = {
    r"omp\.h": ("platform/",),
    r"fcntl\.h|sys/.*": ("platform/posix/", "platform/windows/"),
    r"unistd\.h|spawn\.h|pwd\.h|iconv\.h|fontconfig/.*": ("platform/posix/",),
    r"emscripten.*": ("platform/web/", "render/export/web/", "app/web/"),
    r"GL/glew\.h": ("render/", "app/window/"),
    r"GLFW/.*": ("app/window/",),
    r"X11/.*|EGL/.*|GL/freeglut\.h": ("app/window/posix/",),
    r"(windows|shellapi|shlobj|shobjidl|dwrite|io|share|pthread)\.h|wrl/.*":
        ("platform/windows/", "app/window/windows/"),
    r"(.*/)?imgui\w*\.h": ("ui/widgets/", "ui/panels/", "ui/dialogs/"),
}
# A folder, and those of its own layer that it must do without.
KEPT_APART = {"ui/editor/": ("ui/widgets/", "ui/panels/", "ui/dialogs/", "ui/application.hpp")}


def faults_in_include(path: str, header: str) -> Iterator[str]:
    layer, included_layer = path.split("/")[0], header.split("/")[0]
    if ".." in header.split("/"):
        yield "name it from the project's root"
    if included_layer in LAYERS and LAYERS.index(included_layer) > LAYERS.index(layer):
        yield f"{included_layer}/ is a layer above {layer}/"
    for folder, others in KEPT_APART.items():
        if path.startswith(folder) and header.startswith(others):
            yield f"{folder} must do without it"
    for pattern, folders in LIBRARIES.items():
        if re.fullmatch(pattern, header) and not path.startswith((*folders, "tests/", "bench/")):
            yield f"it belongs in {' or '.join(folders)}"


def faults(root: Path) -> Iterator[str]:
    files = [file for layer in LAYERS for file in sorted((root / layer).rglob("*")) if file.suffix in SOURCES]
    for file in files:
        path = file.relative_to(root).as_posix()
        for header in re.findall(r'^\s*#\s*include [<"](.*?)[>"]', file.read_text(), re.MULTILINE):
            for fault in faults_in_include(path, header):
                yield f"{path} includes {header}: {fault}"
    for folder, count in Counter(file.parent.relative_to(root) for file in files).items():
        if count > MOST_FILES_IN_A_FOLDER:
            yield f"{folder}/ has more than {MOST_FILES_IN_A_FOLDER} source files: split it by subject"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
