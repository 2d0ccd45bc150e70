#include "render/gl/live_field.hpp"

#include <algorithm>

#include "kernels/field/sliced_field.hpp"
#include "platform/host.hpp"

namespace efield {
namespace {

constexpr double kFrameBudget = 0.025;

}  // namespace

void LiveField::set_engine(std::shared_ptr<FieldEvaluator> spare) {
  background_evaluator_ = std::move(spare);
  work_per_second_ = first_guess_at_speed(*background_evaluator_);
  clear();
}

void LiveField::clear() {
  background_result_.clear();
  wanted_.reset();
  shown_.reset();
  cost_ = {};
}

const FieldTexture* LiveField::update(const Sources& sources, const Viewport& viewport,
                                      FieldEvaluator& evaluator, Worker& worker) {
  const Request request{sources, viewport};
  // If the view has changed, cancel slow background work for the old view, which would only delay the new
  // one.
  constexpr double kLongWait = 0.5;
  if (wanted_ && wanted_->viewport != viewport &&
      evaluator.work(sources, pixel_grid(viewport)) > kLongWait * work_per_second_)
    background_result_.clear();
  const bool changed = std::exchange(wanted_, request) != request;
  if (const auto stride = changed ? affordable_stride(request, evaluator) : std::nullopt) {
    background_result_.clear();
    show(request, *stride);
    cost_ = texture_.compute(buffer_, evaluator, sources);
    update_speed_estimate(evaluator.work(sources, pixel_grid(viewport, *stride)), cost_.kernel.seconds, true);
  } else if (!is_final()) {
    collect(worker);
  } else {
    background_result_.clear();  // the view came back to the field that is shown
  }
  texture_.show_in(viewport);
  return shown_ ? &texture_ : nullptr;
}

std::optional<int> LiveField::affordable_stride(const Request& request,
                                                const FieldEvaluator& evaluator) const {
  const auto seconds = [&](int stride) {
    return evaluator.work(request.sources, pixel_grid(request.viewport, stride)) / speed_for(request.sources);
  };
  const double whole = seconds(1);
  if (whole <= kFrameBudget) return 1;
  // Use a coarse grid only if the time falls with the number of pixels. For the fast method it often does
  // not.
  constexpr int kCoarsest = 16;
  for (int stride = 2; stride <= kCoarsest; ++stride) {
    if (seconds(stride) <= std::min(kFrameBudget, 2 * whole / (stride * stride))) return stride;
  }
  return std::nullopt;
}

void LiveField::collect(Worker& worker) {
  const auto& result =
      background_result_.get(*wanted_, &worker,
                             [request = *wanted_, evaluator = background_evaluator_, progress = progress_,
                              field = SlicedField(wanted_->sources, pixel_grid(wanted_->viewport),
                                                  slice_seconds() * speed_for(wanted_->sources))](
                                 const std::stop_token& stop) mutable -> std::optional<Result> {
                               const bool finished = field.step(*evaluator, stop);
                               *progress = finished ? 0 : field.progress();
                               if (!finished) return std::nullopt;
                               return Result{request, std::move(field.planes), field.report};
                             });
  if (!result) return;
  show(result->request, 1);
  texture_.upload(result->planes.data());
  cost_ = {result->report, FieldRoute::background};
  update_speed_estimate(background_evaluator_->work(shown_->sources, pixel_grid(shown_->viewport)),
                        cost_.kernel.seconds, in_browser());
  background_result_.release();
}

// The work of bodies is estimated only to a factor of three, and a page must never be held for that long.
double LiveField::speed_for(const Sources& sources) const {
  const bool is_cautious = in_browser() && !sources.extended_list().empty();
  return std::min(work_per_second_, is_cautious ? first_guess_at_speed(*background_evaluator_) : HUGE_VAL);
}

void LiveField::show(const Request& request, int stride) {
  shown_ = request;
  texture_.cover(request.viewport, {0, 0, request.viewport.width, request.viewport.height}, stride);
}

void LiveField::update_speed_estimate(double work, double seconds, bool undisturbed) {
  // Short calls mostly measure latency, and background calls may compete with other threads, so either may
  // raise the speed estimate but not lower it.
  const double rate = work / std::max(seconds, 1e-6);
  if ((undisturbed && seconds > 0.25 * kFrameBudget) || rate > work_per_second_)
    work_per_second_ += 0.3 * (std::min(rate, 4 * work_per_second_) - work_per_second_);
}

}  // namespace efield
