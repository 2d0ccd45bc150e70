"""Runs clang-tidy on every C++ file of a build folder: tidy.py CLANG_TIDY BUILD_FOLDER [SYSTEM [FLAG...]]

For a cross build, SYSTEM limits it to the files in folders of that name, and the FLAGs tell clang what the
cross compiler knows by itself, such as --target.

It takes the files in the groups in which they are compiled, since most of its time goes on parsing headers.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# This check passes over included files, so the members of a group that it concerns are checked again alone.
MAIN_FILE_CHECK = "misc-unused-using-decls"
USING_DECLARATION = re.compile(r"^\s*using \w+::", re.MULTILINE)


def commands_for(tidy: str, build: Path, system: str | None = None, *system_flags: str) -> list[list[str]]:
    whole: list[list[str]] = []
    alone: list[list[str]] = []
    config = f"--config-file={ROOT / '.clang-tidy'}"
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path = Path(entry["file"])
        is_group = path.parent.name == "Unity"
        # nvcc's files are beyond clang-tidy, and the build folder's other files are generated data.
        if path.suffix == ".cu" or (build in path.parents and not is_group):
            continue
        members = re.findall(r'#include "(.*)"', path.read_text()) if is_group else []
        if system and system not in Path(os.path.relpath(members[0] if members else path, ROOT)).parent.parts:
            continue
        words = shlex.split(entry["command"])
        flags = ["--", *words[1:words.index("-o")], *system_flags]
        whole.append([tidy, "--quiet", config, str(path), *flags])
        for member in members:
            if USING_DECLARATION.search(Path(member).read_text()):
                alone.append([tidy, "--quiet", config, f"--checks=-*,{MAIN_FILE_CHECK}", member, *flags])
    return whole + alone


def passes(command: list[str]) -> bool:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    commands = commands_for(sys.argv[1], Path(sys.argv[2]).resolve(), *sys.argv[3:])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = list(pool.map(passes, commands)).count(False)
    print(f"clang-tidy: {failures} of {len(commands)} runs have findings")
    return 1 if failures or not commands else 0


if __name__ == "__main__":
    sys.exit(main())
