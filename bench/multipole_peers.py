"""Times a public multipole code on the charges of efield's benchmark: jz-fmm on a GPU, or fmm3dpy on the CPU.

Its settings are tried from the coarsest on, until one is within efield's own limit of error against a direct
sum. Each prints its seconds, its error and its name. Only the forces are timed, with their sort and tree.
"""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
# Its name, a function that computes the fields and waits, and one that turns its result into an array.
Setting = tuple[str, Callable[[], object], Callable[[object], Array]]

LARGEST_ERROR = 1e-3
SAMPLES = 256


def jz_fmm(geometry: str, positions: Array, charges: Array) -> Iterator[Setting]:
    import jax
    import jzfmm
    from jztree.data import PosMass

    kernel = (jzfmm.Plummer2DKernel if geometry == "line" else jzfmm.PlummerKernel)(softening=1e-9)
    as_floats = partial(jax.numpy.asarray, dtype="float32")
    particles = PosMass(pos=as_floats(positions), mass=as_floats(charges))

    def attraction(settings: object, of: object) -> object:
        return jzfmm.fmm.fast_multipole_method(of, settings).force()

    def finished(compiled: Callable[[object], object]) -> object:
        return jax.block_until_ready(compiled(particles))

    coarsest = {"space": 7, "plane": 8, "line": 6}[geometry]
    for angle in (tenths / 10 for tenths in range(coarsest, 2, -1)):
        settings = jzfmm.FMMConfig(
            p=5, kernel=kernel, opening=jzfmm.OpeningByAngle(angle), alloc_fac_ilist=256
        )
        compiled = jax.jit(partial(attraction, settings))
        yield f"p = 5, theta = {angle}", partial(finished, compiled), lambda force: -np.asarray(force, float)


def fmm3d(geometry: str, positions: Array, charges: Array) -> Iterator[Setting]:
    import fmm3dpy

    def gradient(tolerance: float) -> object:
        return fmm3dpy.lfmm3d(eps=tolerance, sources=positions.T, charges=charges, pg=2).grad

    for tolerance in (0.5, 1e-1, 1e-2, 1e-3):
        # Its kernel is 1/4πr.
        yield f"eps = {tolerance}", partial(gradient, tolerance), lambda grad: -4 * np.pi * np.asarray(grad).T


def exact_field(geometry: str, positions: Array, charges: Array, index: int) -> Array:
    offsets = positions[index] - positions
    r2 = np.einsum("ij,ij->i", offsets, offsets)
    r2[index] = np.inf
    return np.asarray(charges / (r2 if geometry == "line" else r2 * np.sqrt(r2)) @ offsets)


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    peers = {"jz-fmm": jz_fmm, "fmm3dpy": fmm3d}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=peers)
    parser.add_argument("geometry", choices=("space", "plane", "line"))
    parser.add_argument("file", help="x, y, z and q of each charge, as doubles")
    options = parser.parse_args()

    # Rounded to what a float holds, so that jz-fmm's error is that of its method.
    table = np.fromfile(options.file).reshape(-1, 4).astype(np.float32).astype(float)
    positions, charges = table[:, : 3 if options.geometry == "space" else 2].copy(), table[:, 3].copy()
    sample = np.arange(SAMPLES) * len(charges) // SAMPLES
    exact = np.array([exact_field(options.geometry, positions, charges, index) for index in sample])
    for name, work, fields_of in peers[options.peer](options.geometry, positions, charges):
        errors = np.linalg.norm(fields_of(work())[sample] - exact, axis=1) / np.linalg.norm(exact, axis=1)
        error = np.sqrt(np.mean(errors**2))
        print("result:", statistics.median(seconds_of(work) for _ in range(5)), error, name)
        if error <= LARGEST_ERROR:
            break


if __name__ == "__main__":
    main()
