#include "render/export/export_painter.hpp"

#include <utility>

#include "kernels/field/sliced_field.hpp"
#include "platform/host.hpp"

namespace efield {
namespace {

constexpr double kLongestWait = 0.005;

}  // namespace

std::optional<DisplayList> ExportPainter::compose(const FigureSpec& spec) {
  if (!is_large_scene(spec.snapshot->world)) return renderer_.compose(spec);
  if (!geometry_.valid()) {
    FigureSpec detached = spec.without_camera();
    detached.recording = nullptr;  // the worker must not read it while this thread appends to it
    geometry_ = worker_.submit([detached, evaluator = workers_evaluator(), stop = stop_.get_token()] {
      return GeometryCache().derive(detached, *evaluator, stop);
    });
  }
  if (!worker_.wait_for(geometry_, kLongestWait)) return std::nullopt;
  return renderer_.compose(spec, geometry_.get());
}

std::optional<Image> ExportPainter::paint_rows(const DisplayList& list, const World& world, int first,
                                               int count) {
  // A slice in space is computed whole, however few rows are painted.
  const bool is_quick =
      (!is_large_scene(world) && !list.field.is_placed) || renderer_.evaluator().cuda_stream() != nullptr;
  const std::vector<PixelGrid> grids = renderer_.field_grids(list, first, count);
  if (!fields_.valid() && (is_quick || grids.empty())) return renderer_.paint_rows(list, first, count);
  using Fields = std::vector<PictureRenderer::Planes>;
  if (!fields_.valid()) {
    const auto evaluator = workers_evaluator();
    std::vector<SlicedField> tiles;
    tiles.reserve(grids.size());
    for (const PixelGrid& grid : grids)
      tiles.emplace_back(list.field.sources, grid, slice_seconds() * first_guess_at_speed(*evaluator));
    fields_ = worker_.submit_in_steps([tiles = std::move(tiles), evaluator, stop = stop_.get_token(),
                                       done = Fields()]() mutable -> std::optional<Fields> {
      if (stop.stop_requested() || done.size() == tiles.size()) return std::move(done);
      if (SlicedField& tile = tiles[done.size()]; tile.step(*evaluator, stop))
        done.push_back(std::move(tile.planes));
      return std::nullopt;
    });
  }
  if (!worker_.wait_for(fields_, kLongestWait)) return std::nullopt;
  return renderer_.paint_rows(list, first, count, fields_.get());
}

void ExportPainter::set_engine(const Engine& engine) {
  std::exchange(stop_, {}).request_stop();
  geometry_ = {}, fields_ = {};
  evaluator_.reset();
  renderer_.set_engine(engine);
}

std::shared_ptr<FieldEvaluator> ExportPainter::workers_evaluator() {
  if (!evaluator_) evaluator_ = renderer_.engine().make_field_evaluator();
  return evaluator_;
}

}  // namespace efield
