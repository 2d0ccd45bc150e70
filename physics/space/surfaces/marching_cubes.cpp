// A cube's corners are numbered by the bits of their x, y and z. An edge's number is three times that of its
// lower corner, plus its axis. The table of cases is derived from one rule for each face, which neighbouring
// cubes share.
#include "physics/space/surfaces/marching_cubes.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace efield {
namespace {

using CubeCase = std::vector<std::array<std::uint8_t, 3>>;

unsigned edge_between(unsigned a, unsigned b) { return 3 * std::min(a, b) + std::countr_zero(a ^ b); }

/// For each edge that the surface crosses, the next one round it. On each face, it cuts off every run of
/// marked corners.
std::array<unsigned, 24> successors(unsigned marked) {
  std::array<unsigned, 24> next{};
  next.fill(24);
  const auto is_marked = [&](unsigned corner) { return (marked >> corner & 1U) != 0; };
  for (unsigned face = 0; face < 6; ++face) {
    const unsigned axis = face / 2, u = 1U << (axis + 1) % 3, v = 1U << (axis + 2) % 3,
                   base = face % 2 << axis;
    std::array corners{base, base | u, base | u | v,
                       base | v};  // anticlockwise from outside, on the far side
    if (base == 0) std::ranges::reverse(corners);
    for (unsigned i = 0; i < 4; ++i) {
      if (is_marked(corners[i]) || !is_marked(corners[(i + 1) % 4])) continue;
      unsigned last = i + 1;
      while (is_marked(corners[(last + 1) % 4])) ++last;
      next[edge_between(corners[i], corners[(i + 1) % 4])] =
          edge_between(corners[last % 4], corners[(last + 1) % 4]);
    }
  }
  return next;
}

bool share_a_face(unsigned a, unsigned b) {
  const unsigned varying = (a / 3 ^ b / 3) | 1U << a % 3 | 1U << b % 3;
  return varying != 7;
}

/// Fans out from a corner that puts no diagonal on a face, where the next cube might put one too.
void add_fan(std::vector<std::uint8_t> loop, CubeCase& triangles) {
  for (std::size_t turn = 0; turn < loop.size(); ++turn) {
    if (std::none_of(loop.begin() + 2, loop.end() - 1,
                     [&](unsigned edge) { return share_a_face(loop[0], edge); }))
      break;
    std::ranges::rotate(loop, loop.begin() + 1);
  }
  for (std::size_t i = 2; i < loop.size(); ++i) triangles.push_back({loop[0], loop[i - 1], loop[i]});
}

std::array<CubeCase, 256> make_cases() {
  std::array<CubeCase, 256> cases;
  for (unsigned marked = 0; marked < cases.size(); ++marked) {
    std::array<unsigned, 24> next = successors(marked);
    for (unsigned start = 0; start < next.size(); ++start) {
      std::vector<std::uint8_t> loop;
      for (unsigned edge = start; next[edge] != 24; edge = std::exchange(next[edge], 24))
        loop.push_back(static_cast<std::uint8_t>(edge));
      if (!loop.empty()) add_fan(loop, cases[marked]);
    }
  }
  return cases;
}

}  // namespace

CubeMesh march_cubes(const Lattice& lattice, std::span<const std::uint8_t> marked) {
  static const std::array<CubeCase, 256> kCases = make_cases();
  const auto& [xs, ys, zs] = lattice.planes;
  const std::array<std::size_t, 3> strides{1, xs.size(), xs.size() * ys.size()};
  std::array<std::size_t, 8> offsets{};
  for (std::size_t corner = 0; corner < 8; ++corner)
    offsets[corner] = (corner & 1U) + (corner >> 1U & 1U) * strides[1] + (corner >> 2U) * strides[2];

  CubeMesh mesh;
  // One more than the vertex on each edge of the last two layers of nodes. Numbers from older layers are
  // stale.
  std::vector<std::uint32_t> known(6 * strides[2]);
  const auto vertex_on = [&](std::size_t cube, unsigned edge) {
    const auto low = static_cast<std::uint32_t>(cube + offsets[edge / 3]);
    const auto high = static_cast<std::uint32_t>(low + strides[edge % 3]);
    const std::array ends = marked[low] != 0 ? std::array{low, high} : std::array{high, low};
    std::uint32_t& slot = known[low % (2 * strides[2]) * 3 + edge % 3];
    if (slot == 0 || mesh.edges[slot - 1] != ends)
      mesh.edges.push_back(ends), slot = static_cast<std::uint32_t>(mesh.edges.size());
    return slot - 1;
  };
  const auto face_at = [&](std::size_t node) {
    return static_cast<unsigned>(marked[node] | marked[node + offsets[2]] << 2U |
                                 marked[node + offsets[4]] << 4U | marked[node + offsets[6]] << 6U);
  };
  for (std::size_t z = 0; z + 1 < zs.size(); ++z) {
    for (std::size_t y = 0; y + 1 < ys.size(); ++y) {
      const std::size_t first = z * strides[2] + y * strides[1];
      unsigned right = face_at(first);
      for (std::size_t cube = first; cube + 1 < first + xs.size(); ++cube) {
        const unsigned left = std::exchange(right, face_at(cube + 1)), corners = left | right << 1U;
        if (corners == 0 || corners == 255) continue;
        for (const auto& [a, b, c] : kCases[corners])
          mesh.triangles.push_back({vertex_on(cube, a), vertex_on(cube, b), vertex_on(cube, c)});
      }
    }
  }
  return mesh;
}

}  // namespace efield
