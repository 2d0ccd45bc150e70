#pragma once

#include <memory>
#include <stop_token>
#include <tuple>
#include <vector>

#include "figure/figure_spec.hpp"
#include "figure/layers/layers.hpp"
#include "physics/space/space_lines.hpp"
#include "physics/space/surfaces/equipotentials.hpp"
#include "platform/memo.hpp"

namespace efield {

/// What an instrument adds to the 3D view. At most one member is filled.
struct InstrumentShape {
  SurfaceFlux flux;
  SpaceLine line;
  TriangleMesh surface;
};

/// The costly parts of the 3D view. None depends on the camera. Those of layers that are off are null.
struct SpaceGeometry {
  std::shared_ptr<const std::vector<SurfaceFlux>> fluxes;  ///< One for each body.
  std::shared_ptr<const SpaceLines> lines;
  std::shared_ptr<const std::vector<Equipotential>> surfaces;
  std::shared_ptr<const std::vector<FieldArrow>> arrows;
  std::shared_ptr<const std::vector<InstrumentShape>> instruments;
};

/// The distance between arrows in space, in heights of the view.
inline constexpr double kArrowSpacing = 1.0 / 7;

/// Computes SpaceGeometry, and caches each part until its inputs change. Moving the slice changes none.
class SpaceGeometryCache {
 public:
  SpaceGeometry derive(const FigureSpec& spec, FieldEvaluator& evaluator, const std::stop_token& stop,
                       const Progress& progress);

 private:
  template <class Value, class... Details>
  using Part = Memo<std::tuple<SnapshotPtr, Bounds, Details...>, std::shared_ptr<const Value>>;

  Part<std::vector<SurfaceFlux>> fluxes_;
  Part<SpaceLines, SpaceLineOptions> lines_;
  Part<std::vector<Equipotential>, std::vector<double>> surfaces_;
  Part<std::vector<FieldArrow>, FieldQuantity> arrows_;
  Part<std::vector<InstrumentShape>, Instruments, double> instruments_;
};

}  // namespace efield
