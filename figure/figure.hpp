#pragma once

#include <memory>
#include <utility>

#include "figure/composition.hpp"
#include "figure/layers/layers.hpp"

namespace efield {

/// Scales that suit the field that the picture shows.
Scales fit_scales(const FigureSpec& spec, FieldEvaluator& evaluator);

/// The picture of a scene as it was saved, at any size.
FigureSpec figure_of(const Scene& scene, int width, int height, FieldEvaluator& evaluator,
                     const SolvedWorld& earlier = {});

/// Turns snapshots into display lists, and caches the costly geometry until its inputs change.
class Figure {
 public:
  explicit Figure(const Font& font) : font_(font) {}

  /// The result of either overload is valid until the next call. The second draws the given geometry, even if
  /// that comes from an earlier snapshot.
  const Drawing& draw(const FigureSpec& spec, FieldEvaluator& evaluator);
  const Drawing& draw(const FigureSpec& spec, const GeometryPtr& geometry);

  [[nodiscard]] const GeometryPtr& last_geometry() const { return last_geometry_; }
  [[nodiscard]] const Drawing& last_drawing() const { return drawing_.value(); }
  [[nodiscard]] const ChargesInView& charges_in_view() const { return in_view_; }

 private:
  const Font& font_;
  GeometryCache cache_;
  ChargesInView in_view_;
  Memo<FigureSpec, GeometryPtr> geometry_;
  Memo<std::pair<FigureSpec, GeometryPtr>, Drawing> drawing_;
  Memo<std::pair<SnapshotPtr, Orientation>, Sources> sources_;
  GeometryPtr last_geometry_;
};

}  // namespace efield
