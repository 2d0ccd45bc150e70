#pragma once

#include <atomic>

#include "platform/latest.hpp"
#include "render/gl/field_texture.hpp"

namespace efield {

/// The field texture of the window. If full resolution would take longer than a frame, it is computed in the
/// background. Meanwhile a coarse field is shown or, if even that is too slow, the previous field, moved with
/// the view.
class LiveField {
 public:
  /// `spare` is the evaluator for background work. Only the worker passed to update() may use it.
  void set_engine(std::shared_ptr<FieldEvaluator> spare);
  /// Discards the field and any background work, as when another scene is opened.
  void clear();

  /// Takes about a frame's time at most. Null while there is nothing to show.
  const FieldTexture* update(const Sources& sources, const Viewport& viewport, FieldEvaluator& evaluator,
                             Worker& worker);

  /// Whether the field shown is the one last requested, at full resolution.
  [[nodiscard]] bool is_final() const { return shown_ == wanted_ && stride() == 1; }
  /// Whether another update would start work in the background.
  [[nodiscard]] bool wants_update() const {
    return wanted_ && !is_final() && !background_result_.running() && !background_result_.has_tried(*wanted_);
  }
  [[nodiscard]] bool is_working() const { return background_result_.running(); }
  /// The share of the background work that is done. It stays zero unless that work goes in slices.
  [[nodiscard]] double progress() const { return *progress_; }
  [[nodiscard]] int stride() const { return texture_.stride(); }
  /// The cost of computing the field now shown.
  [[nodiscard]] const FieldCost& cost() const { return cost_; }

 private:
  struct Request {
    Sources sources;
    Viewport viewport;
    bool operator==(const Request&) const = default;
  };
  struct Result {
    Request request;
    std::vector<float> planes;
    KernelReport report;
  };

  [[nodiscard]] std::optional<int> affordable_stride(const Request& request,
                                                     const FieldEvaluator& evaluator) const;
  void collect(Worker& worker);
  [[nodiscard]] double speed_for(const Sources& sources) const;
  void show(const Request& request, int stride);
  void update_speed_estimate(double work, double seconds, bool undisturbed);

  PixelBuffer buffer_;
  FieldTexture texture_;
  std::shared_ptr<FieldEvaluator> background_evaluator_;
  std::optional<Request> wanted_, shown_;
  Latest<Request, Result> background_result_;
  std::shared_ptr<std::atomic<double>> progress_ = std::make_shared<std::atomic<double>>(0);
  double work_per_second_ = 0;
  FieldCost cost_;
};

}  // namespace efield
