#include "render/export/mesh_writers.hpp"

#include <fmt/format.h>
#include <bit>
#include "platform/files.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

/// +1 if the mesh's triangles face outwards as they are, and -1 if they face inwards. Round a negative
/// charge, E points in.
double facing_of(const TriangleMesh& mesh) {
  glm::dvec3 middle{0};
  for (const SurfaceGrid::Node& vertex : mesh.vertices)
    middle += vertex.at / static_cast<double>(mesh.vertices.size());
  double volume = 0;
  for (const auto& [a, b, c] : mesh.triangles)
    volume += glm::dot(mesh.vertices[a].at - middle,
                       glm::cross(mesh.vertices[b].at - middle, mesh.vertices[c].at - middle));
  return volume < 0 ? -1 : 1;
}

Triangle turned(Triangle triangle, double facing) {
  if (facing < 0) std::swap(triangle[1], triangle[2]);
  return triangle;
}

std::string encode_obj(std::span<const Equipotential> surfaces) {
  std::string text = "# Equipotential surfaces from efield, in metres\n";
  const auto out = std::back_inserter(text);
  std::size_t first = 1;
  for (const Equipotential& surface : surfaces) {
    const TriangleMesh& mesh = surface.mesh;
    const double facing = facing_of(mesh);
    fmt::format_to(out, "o {}V\n", surface.level);
    for (const SurfaceGrid::Node& vertex : mesh.vertices) {
      const glm::dvec3 normal = facing * vertex.normal;
      fmt::format_to(out, "v {:.10g} {:.10g} {:.10g}\nvn {:.5f} {:.5f} {:.5f}\n", vertex.at.x, vertex.at.y,
                     vertex.at.z, normal.x, normal.y, normal.z);
    }
    for (const Triangle& triangle : mesh.triangles) {
      const auto [a, b, c] = turned(triangle, facing);
      fmt::format_to(out, "f {0}//{0} {1}//{1} {2}//{2}\n", first + a, first + b, first + c);
    }
    first += mesh.vertices.size();
  }
  return text;
}

std::string encode_stl(std::span<const Equipotential> surfaces) {
  static_assert(std::endian::native == std::endian::little);
  std::string bytes = fmt::format("{:80}", "Equipotential surfaces from efield, in metres");
  const auto append = [&](const auto& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  };
  std::uint32_t count = 0;
  for (const Equipotential& surface : surfaces)
    count += static_cast<std::uint32_t>(surface.mesh.triangles.size());
  append(count);
  for (const Equipotential& surface : surfaces) {
    const std::vector<SurfaceGrid::Node>& vertices = surface.mesh.vertices;
    const double facing = facing_of(surface.mesh);
    for (const Triangle& triangle : surface.mesh.triangles) {
      const auto [a, b, c] = turned(triangle, facing);
      const glm::dvec3 area = glm::cross(vertices[b].at - vertices[a].at, vertices[c].at - vertices[a].at);
      const glm::dvec3 normal = glm::length(area) > 0 ? glm::normalize(area) : facing * vertices[a].normal;
      append(std::array<glm::vec3, 4>{normal, vertices[a].at, vertices[b].at, vertices[c].at});
      append(std::uint16_t{0});
    }
  }
  return bytes;
}

}  // namespace

void save_surfaces(std::span<const Equipotential> surfaces, const std::filesystem::path& path) {
  AtomicFile file(path);
  file.write(extension_of(path) == ".obj" ? encode_obj(surfaces) : encode_stl(surfaces));
  file.commit();
}

std::vector<std::string> remarks_on(std::span<const Equipotential> surfaces) {
  std::vector<std::string> remarks;
  for (const auto& [level, mesh, is_approximate] : surfaces) {
    const std::string volts = format_quantity(level, Dimension::voltage);
    if (mesh.triangles.empty()) remarks.push_back(fmt::format("V is nowhere {} within the view", volts));
    if (!mesh.borders.empty())
      remarks.push_back(fmt::format("the surface at {} is open where it leaves the view", volts));
    if (is_approximate)
      remarks.push_back(
          fmt::format("the surface at {} lacks its finest detail; a closer view shows more", volts));
  }
  return remarks;
}

}  // namespace efield
