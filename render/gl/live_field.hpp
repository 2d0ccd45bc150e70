#pragma once

#include "platform/latest.hpp"
#include "render/gl/field_texture.hpp"

namespace efield {

/// The window's field. Where every pixel would take longer than a frame, it is worked out in the background.
/// Meanwhile a coarse field shows or, where even that is too slow, the last one, moved along with the view.
class LiveField {
 public:
  /// `spare` serves the background, and only `worker` may use it.
  void set_engine(std::shared_ptr<FieldEvaluator> spare);
  /// Drops the picture, as for another scene.
  void clear();

  /// Takes about a frame's time at most. Null while there is nothing to show.
  const FieldTexture* update(const Sources& sources, const Viewport& viewport, FieldEvaluator& evaluator,
                             Worker& worker);

  /// Whether what is shown is the whole field of the last update.
  [[nodiscard]] bool is_final() const { return shown_ == wanted_ && stride() == 1; }
  /// Whether another update would start work in the background.
  [[nodiscard]] bool wants_update() const {
    return wanted_ && !is_final() && !late_.running() && !late_.has_tried(*wanted_);
  }
  [[nodiscard]] bool is_working() const { return late_.running(); }
  [[nodiscard]] int stride() const { return texture_.stride(); }
  /// Of the picture now shown.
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
  void show(const Request& request, int stride);
  void learn(double work, double seconds, bool undisturbed);

  PixelBuffer buffer_;
  FieldTexture texture_;
  std::shared_ptr<FieldEvaluator> spare_;
  std::optional<Request> wanted_, shown_;
  Latest<Request, Result> late_;
  double work_per_second_ = 0;
  FieldCost cost_;
};

}  // namespace efield
