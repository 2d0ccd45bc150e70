#include "app/cli/options.hpp"

#include <fmt/format.h>

#include <charconv>

#include "physics/bodies/regions.hpp"
#include "platform/errors.hpp"
#include "platform/files.hpp"
#include "platform/standard_streams.hpp"
#include "scene/viewport.hpp"

namespace efield {

double quantity_option(std::string_view option, std::string_view text, Measure measure) {
  try {
    return parse_quantity(text, measure);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", option, error.what()));
  }
}

std::vector<std::string_view> split_at_commas(std::string_view text) {
  std::vector<std::string_view> parts;
  for (std::size_t comma = 0; comma != std::string_view::npos; text.remove_prefix(comma + 1)) {
    comma = text.find(',');
    parts.push_back(text.substr(0, comma));
  }
  return parts;
}

std::vector<double> lengths_option(std::string_view option, std::string_view text, std::string_view form,
                                   bool last_optional) {
  const std::vector<std::string_view> parts = split_at_commas(text);
  const std::size_t wanted = split_at_commas(form).size();
  if (parts.size() != wanted && (!last_optional || parts.size() + 1 != wanted))
    throw InputError(fmt::format("{}: expected {}, but found \"{}\"", option, form, text));
  std::vector<double> lengths;
  lengths.reserve(parts.size());
  for (const std::string_view part : parts)
    lengths.push_back(quantity_option(option, part, {Dimension::length}));
  return lengths;
}

glm::dvec3 probe_point(std::string_view text, const View& view) {
  const std::vector<double> at = lengths_option("--at", text, "X,Y[,Z]", true);
  return {at[0], at[1], at.size() == 3 ? at[2] : view.centre.z};
}

void require_extension(std::string_view option, const std::string& path,
                       std::initializer_list<std::string_view> extensions) {
  if (std::ranges::count(extensions, extension_of(path)) > 0) return;
  throw InputError(fmt::format("{} {}: the name must end in {}", option, path,
                               fmt::join(extensions.begin(), extensions.end(), " or ")));
}

std::optional<glm::ivec2> size_option(const Options& options) {
  if (options.size.empty()) return std::nullopt;
  const auto side = [&](std::string_view text) {
    int value = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), value).ptr;
    if (end != text.data() + text.size() || value < 1 || value > kMaxPictureSide) {
      throw InputError(fmt::format("--size: expected WIDTHxHEIGHT, each from 1 to {}, but found \"{}\"",
                                   kMaxPictureSide, options.size));
    }
    return value;
  };
  const std::string_view text = options.size;
  const std::size_t cross = text.find_first_of("xX");
  return glm::ivec2(side(text.substr(0, cross)),
                    side(cross == std::string_view::npos ? "" : text.substr(cross + 1)));
}

glm::ivec2 picture_size(const Options& options) {
  return size_option(options).value_or(glm::ivec2(1920, 1080));
}

LoadedScene load_scene(const std::string& file_or_example) {
  LoadedScene loaded = open_scene(file_or_example);
  for (const std::string& warning : loaded.warnings) print_warning(warning);
  return loaded;
}

void warn_if_inaccurate(const std::string& file_or_example, const SolvedWorld& solved) {
  constexpr std::size_t kMostListed = 5;
  const std::size_t listed = std::min(solved.inaccuracies.size(), kMostListed);
  for (const auto& [error, at, body, from_overlap] : std::span(solved.inaccuracies).first(listed)) {
    const char* overlap = solved.world.bodies[body].is_conductor()
                              ? "a charge overlaps a conductor"
                              : "a charge overlaps a dielectric's surface";
    const char* cause = from_overlap ? overlap : "the surface charge there could not be resolved";
    const Fault fault{fmt::format("the field near ({:.6g}, {:.6g}, {:.6g}) may be off by {}, as {}", at.x,
                                  at.y, at.z, format_error(error), cause),
                      {body}};
    print_warning(fmt::format("{}: {}", file_or_example, fault.with_keys(solved.world)));
  }
  if (listed < solved.inaccuracies.size()) {
    print_warning(fmt::format("{}: those are the worst of {} such places", file_or_example,
                              solved.inaccuracies.size()));
  }
}

SolvedScene load_scene_with_field(const std::string& file_or_example,
                                  const std::vector<std::string>& probes) {
  Scene scene = load_scene(file_or_example).scene;
  SolvedWorld solved = solve_world(scene.world);
  if (solved.fault)
    throw InputError(fmt::format("{}: {}", file_or_example, solved.fault->with_keys(scene.world)));
  if (solved.lacks_ground()) print_warning(fmt::format("{}: {}", file_or_example, kNoGroundRemark));
  if (has_electric_region(scene.world) && !solved.boundary.conductors.empty())
    print_warning(fmt::format("{}: {}", file_or_example, kRegionRemark));
  std::vector<Double3> points;
  points.reserve(probes.size());
  for (const std::string& probe : probes) points.push_back(plain(probe_point(probe, scene.view)));
  refine_for(points, solved);
  warn_if_inaccurate(file_or_example, solved);
  return {std::move(scene), std::move(solved)};
}

}  // namespace efield
