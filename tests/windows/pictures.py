"""Reads pictures back, through ffmpeg."""

import subprocess
from pathlib import Path


def pixel(picture: Path, x: int, y: int) -> bytes:
    """Its red, green and blue, in the first frame."""
    command = ["ffmpeg", "-v", "error", "-i", str(picture), "-vf", f"format=rgb24,crop=1:1:{x}:{y}",
               "-frames:v", "1", "-f", "rawvideo", "-"]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout


def hue(picture: Path, x: int, y: int) -> str:
    red, _, blue = pixel(picture, x, y)
    return "red" if red > blue + 40 else "blue" if blue > red + 40 else "neither"
