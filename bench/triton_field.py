"""The direct field sum in Triton, as a peer for efield's kernel. Needs PyTorch and an NVIDIA GPU.

Each kernel is autotuned and checked in double precision. Then its median time in seconds is printed,
followed by its name. Unlike efield's, they have no charge radius and use plain float coordinates.
"""

import argparse
from collections.abc import Callable

import torch
import triton
import triton.language as tl

UNROLLS = (1, 8)


@triton.autotune(
    configs=[
        triton.Config({"PIXELS": 32 * warps * each, "UNROLL": unroll}, num_warps=warps)
        for warps in (2, 4)
        for each in (4, 8, 16)
        for unroll in UNROLLS
    ],
    key=["count", "width", "height"],
)
@triton.jit
def run_kernel(
    charges: tl.tensor,
    planes: tl.tensor,
    count: int,
    width: int,
    height: int,
    PIXELS: tl.constexpr,
    UNROLL: tl.constexpr,
) -> None:
    """A program takes a run of neighbouring pixels."""
    pixel = tl.program_id(0) * PIXELS + tl.arange(0, PIXELS)
    column = (pixel % width).to(tl.float32)
    row = (pixel // width).to(tl.float32)
    potential = tl.zeros((PIXELS,), tl.float32)
    ex = tl.zeros((PIXELS,), tl.float32)
    ey = tl.zeros((PIXELS,), tl.float32)
    for i in tl.range(0, count, loop_unroll_factor=UNROLL):
        dx = column - tl.load(charges + 3 * i)
        dy = row - tl.load(charges + 3 * i + 1)
        inverse = tl.math.rsqrt(dx * dx + dy * dy)
        term = tl.load(charges + 3 * i + 2) * inverse
        field = term * inverse * inverse
        potential += term
        ex += field * dx
        ey += field * dy
    inside = pixel < width * height
    tl.store(planes + pixel, potential, mask=inside)
    tl.store(planes + width * height + pixel, ex, mask=inside)
    tl.store(planes + 2 * width * height + pixel, ey, mask=inside)


@triton.autotune(
    configs=[
        triton.Config({"COLUMNS": columns, "ROWS": rows, "UNROLL": unroll}, num_warps=warps)
        for columns, rows in ((64, 8), (128, 4), (64, 16), (128, 8), (64, 32))
        for warps in (1, 2, 4)
        for unroll in UNROLLS
        if 8 <= columns * rows // (32 * warps) <= 16
    ],
    key=["count", "width", "height"],
)
@triton.jit
def tile_kernel(
    charges: tl.tensor,
    planes: tl.tensor,
    count: int,
    width: int,
    height: int,
    COLUMNS: tl.constexpr,
    ROWS: tl.constexpr,
    UNROLL: tl.constexpr,
) -> None:
    """A program takes a tile, and shares offsets along its rows and columns as efield does."""
    column = tl.program_id(0) * COLUMNS + tl.arange(0, COLUMNS)[None, :]
    row = tl.program_id(1) * ROWS + tl.arange(0, ROWS)[:, None]
    potential = tl.zeros((ROWS, COLUMNS), tl.float32)
    ex = tl.zeros((ROWS, COLUMNS), tl.float32)
    ey = tl.zeros((ROWS, COLUMNS), tl.float32)
    for i in tl.range(0, count, loop_unroll_factor=UNROLL):
        dx = column.to(tl.float32) - tl.load(charges + 3 * i)
        dy = row.to(tl.float32) - tl.load(charges + 3 * i + 1)
        strength = tl.load(charges + 3 * i + 2)
        inverse = tl.math.rsqrt(dx * dx + dy * dy)
        cube = inverse * inverse * inverse
        potential += strength * inverse
        ex += cube * (strength * dx)
        ey += cube * (strength * dy)
    pixel = row * width + column
    inside = (column < width) & (row < height)
    tl.store(planes + pixel, potential, mask=inside)
    tl.store(planes + width * height + pixel, ex, mask=inside)
    tl.store(planes + 2 * width * height + pixel, ey, mask=inside)


def verify(charges: torch.Tensor, planes: torch.Tensor) -> None:
    """Raises unless every pixel is written, and a sample is within 1e-5 of the gross sums."""
    width = planes.shape[2]
    pixel = torch.arange(0, planes[0].numel(), 1009, device=planes.device)
    exact = charges.double()
    dx = (pixel % width)[:, None] - exact[:, 0]
    dy = (pixel // width)[:, None] - exact[:, 1]
    distance = torch.hypot(dx, dy)
    potential = exact[:, 2] / distance
    field = potential / distance
    for plane, terms, gross in zip(
        planes, (potential, field * dx / distance, field * dy / distance), (potential, field, field)
    ):
        error = (plane.flatten()[pixel] - terms.sum(1)).abs() / gross.abs().sum(1)
        if plane.isnan().any() or not error.max() <= 1e-5:
            raise SystemExit(f"the field is wrong by {error.max():.2g}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("charges", "width", "height"):
        parser.add_argument(name, type=int)
    options = parser.parse_args()
    count, width, height = options.charges, options.width, options.height

    torch.manual_seed(1)
    charges = torch.rand(count, 3, device="cuda") * torch.tensor([width, height, 2], device="cuda")
    charges[:, 2] -= 1
    planes = torch.empty(3, height, width, device="cuda")
    arguments = (charges, planes, count, width, height)

    def runs(shape: dict[str, int]) -> tuple[int]:
        return (triton.cdiv(width * height, shape["PIXELS"]),)

    def tiles(shape: dict[str, int]) -> tuple[int, int]:
        return triton.cdiv(width, shape["COLUMNS"]), triton.cdiv(height, shape["ROWS"])

    launches: dict[str, Callable[[], object]] = {
        "runs of pixels": lambda: run_kernel[runs](*arguments),
        "tiles with shared offsets": lambda: tile_kernel[tiles](*arguments),
    }
    for name, launch in launches.items():
        launch()  # tunes it
        planes.fill_(torch.nan)
        launch()
        verify(charges, planes)
        print(triton.testing.do_bench(launch, return_mode="median") / 1000, name)


if __name__ == "__main__":
    main()
