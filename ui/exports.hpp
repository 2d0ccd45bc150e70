#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "render/export/export.hpp"
#include "ui/notices.hpp"

namespace efield {

/// The window's exports, done in turn and a little in each frame.
class Exports {
 public:
  using Recipe = std::function<std::unique_ptr<ExportJob>(const Engine&, PictureRenderer&)>;

  explicit Exports(const Font& font) : font_(font) {}

  /// For jobs and thumbnails. Made at the first use.
  PictureRenderer& renderer(const Engine& engine);

  /// After a BackendError from either of these, the job waits for continue_on(). Any other failure drops it.
  void start(const Engine& engine, const Recipe& recipe);
  void work(Notices& notices);

  /// Moves every job to another back end.
  void continue_on(const Engine& engine);
  void cancel() { jobs_.clear(); }

  [[nodiscard]] bool busy() const { return !jobs_.empty(); }
  [[nodiscard]] double progress() const { return jobs_.front()->progress(); }

 private:
  const Font& font_;
  std::unique_ptr<PictureRenderer> renderer_;
  std::deque<std::unique_ptr<ExportJob>> jobs_;
  Recipe unstarted_;
};

}  // namespace efield
