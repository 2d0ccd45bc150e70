#pragma once

#include <array>
#include <vector>

#include <functional>
#include "figure/draw/canvas.hpp"
#include "scene/shapes/bounds.hpp"

namespace efield {

/// A point of the world as the picture has it. Lengths are in heights of the view.
struct Projected {
  Point at;
  double depth;   ///< Towards the viewer.
  double height;  ///< From the slice, towards the viewer's side of it.
};

/// Collects shapes in any order, and hands them to a Canvas from the back to the front: the painter's
/// algorithm. Transparency comes out right that way, in the window and in vector files alike. Shapes must be
/// small in depth, and must not cross the slice.
class DepthCanvas {
 public:
  DepthCanvas(Canvas& canvas, const Bounds& region);

  [[nodiscard]] Canvas& canvas() const { return canvas_; }
  [[nodiscard]] const Theme& theme() const { return canvas_.theme(); }
  [[nodiscard]] const Bounds& region() const { return region_; }
  /// Converts style units to metres.
  [[nodiscard]] double metres(double units) const {
    return canvas_.px(units) * canvas_.viewport().pixel_size();
  }

  /// `point` must have been through Projection::placed().
  [[nodiscard]] Projected project(glm::dvec3 point) const;

  void add(double depth, bool behind_slice, Item item) {
    stratum_at(depth, behind_slice).items.push_back(std::move(item));
  }
  void add(double depth, bool behind_slice, const std::array<Facets::Corner, 3>& facet) {
    stratum_at(depth, behind_slice).facets.triangles.push_back(facet);
  }
  /// A lit ball. It is in front of the slice unless it is wholly behind.
  void add_ball(glm::dvec3 centre, double radius, Colour fill, Colour ink = {}, float sign = 0);

  /// Calls `draw(part, i)` for each i below `count`, on several threads. Each has a canvas of its own, which
  /// joins this one.
  void draw_in_parts(std::size_t count, const std::function<void(DepthCanvas&, std::size_t)>& draw);

  /// Draws what is behind the slice, or else what is in front. Each may be called once.
  void flush(bool behind_slice);

 private:
  /// All that lies in one narrow range of depth.
  struct Stratum {
    Facets facets;
    std::vector<Item> items;
    Markers balls{.lit = true};
  };
  Stratum& stratum_at(double depth, bool behind_slice);

  Canvas& canvas_;
  Bounds region_;
  glm::dvec3 depth_axis_, height_axis_, slice_centre_;
  std::vector<Stratum> strata_;
  std::vector<std::vector<Stratum>> parts_;
};

/// What lies in the slice, to within this, counts as in front of it.
inline constexpr double kSliceThickness = 1e-4;
inline bool is_behind_slice(double height) { return height < -kSliceThickness; }

}  // namespace efield
