// A picture as plain shapes, in pixels from the top left. The window and every export paint the same list.
#pragma once

#include <array>
#include <functional>
#include <glm/vec2.hpp>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "figure/draw/colour.hpp"
#include "kernels/markers.hpp"
#include "kernels/sources.hpp"
#include "scene/display.hpp"
#include "scene/viewport.hpp"

namespace efield {

using Point = glm::dvec2;

struct Rect {
  Point low{0}, high{0};

  [[nodiscard]] Point size() const { return high - low; }
  [[nodiscard]] Point centre() const { return 0.5 * (low + high); }
  [[nodiscard]] Rect grown(double by) const { return {low - by, high + by}; }
  [[nodiscard]] bool contains(Point p) const {
    return p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y;
  }
  [[nodiscard]] bool overlaps(const Rect& other) const {
    return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y && other.low.y < high.y;
  }
  static Rect around(Point centre, Point size) { return {centre - 0.5 * size, centre + 0.5 * size}; }
  bool operator==(const Rect&) const = default;
};

struct Stroke {
  std::vector<Point> points;
  double width = 1;
  Colour colour;
  bool closed = false;
  bool abuts = false;  ///< Its ends meet other strokes, and so are not smoothed.
};

/// A filled polygon. It must be star-shaped about the mean of its points.
struct Fill {
  std::vector<Point> points;
  Colour colour;
};

using Quad = std::array<Point, 4>;

/// An area of any shape, in convex parts that do not overlap. Its edges are not smoothed, so it needs an
/// outline.
struct Area {
  std::vector<Quad> parts;
  Colour colour;
};

/// Triangles whose colours blend from corner to corner. Their edges are not smoothed, so that they join
/// without seams.
struct Facets {
  struct Corner {
    glm::vec2 at;
    Colour colour;
  };
  std::vector<std::array<Corner, 3>> triangles;
};

enum class Weight { regular, bold };

struct Text {
  Point origin;  ///< The left end of the baseline.
  std::string text;
  double size = 14;
  Weight weight = Weight::regular;
  Colour colour;
};

/// A disc with a rim and a sign. Rim and sign are left out where it is too small for them.
/// It has the layout of PackedMarker.
struct Marker {
  glm::vec2 centre;
  float radius;
  float sign;  ///< +1, -1, or 0 for none.
  Colour fill, ink;
};
/// A marker's proportions, as fractions of its radius. shaders/marker.frag uses the same values.
inline constexpr float kMarkerRim = 0.13F, kMarkerArm = 0.52F, kMarkerBar = 0.11F;
inline constexpr float kSmallestSignedMarker = 3.5F;

struct Markers {
  std::vector<Marker> markers;
  bool lit = false;  ///< They are shaded as balls, with a dark edge in place of the rim.
};

/// The markers of charges that are on the CUDA device, and can be drawn from there.
struct DeviceMarkers {
  std::shared_ptr<const cuda::DeviceCharges> charges;
  MarkerRule rule;
  std::size_t count = 0;
  std::function<Markers()> on_host;  ///< Builds the markers on the host, for a painter without GPU access.
};

/// A colour map from the bottom of a rectangle to its top.
struct Gradient {
  Rect rect;
  const ColourMap* map;
};

enum class Shading { none, strength, potential };

/// How the per-pixel field is shaded. The field values reach the painter separately from the display list.
struct FieldImage {
  Shading shading = Shading::none;
  /// Strength is logarithmic from low to high. Potential runs over `centre` ± high, and is linear within ±
  /// low.
  double low = 1, high = 10;
  const ColourMap* map = nullptr;
  double seed_size = 0;  ///< The width in pixels of the texture's grass seeds, or zero for none.
  Colour seed_colour;
  double seed_floor = 1e-36;  ///< A weaker field gets no seeds.
  double centre = 0;
  /// If set, the legend gives the strength as an energy density, which is this times |E|².
  double energy_per_field2 = 0;
  FieldQuantity quantity = FieldQuantity::electric;
  /// The strength that is shown is this times |E|, or within a zone that zone's factor. Later zones cover
  /// earlier.
  double factor = 1;
  struct Zone {
    std::vector<Quad> parts;
    double factor;
  };
  std::vector<Zone> zones;

  /// The image is this flat view of these sources. Both are in the slice's axes.
  Sources sources;
  Viewport view;
  /// Whether a PlacedField shows it. Otherwise it is the picture's background.
  bool is_placed = false;

  [[nodiscard]] bool is_shown() const { return shading != Shading::none || seed_size > 0; }

  /// Where a value falls on the map, from 0 to 1. shaders/field.frag does the same.
  [[nodiscard]] double share(double value) const;
};

/// The list's FieldImage, drawn onto a parallelogram: the slice in a 3D view.
struct PlacedField {
  Point origin;        ///< Where its top left corner goes.
  Point across, down;  ///< Where one of its pixels leads, along a row and along a column.
  double opacity = 1;

  [[nodiscard]] Point at(Point pixel) const { return origin + pixel.x * across + pixel.y * down; }
};

using Item = std::variant<Stroke, Fill, Area, Facets, Text, Markers, DeviceMarkers, Gradient, PlacedField>;

struct DisplayList {
  int width = 0, height = 0;
  Colour background;
  FieldImage field;
  std::vector<Item> items;

  [[nodiscard]] bool needs_field() const { return field.is_shown(); }
};

}  // namespace efield
