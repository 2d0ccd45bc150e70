#pragma once

#include <deque>
#include <memory>

#include "render/export.hpp"
#include "ui/notices.hpp"

namespace efield {

/// The window's exports, done in turn and a little in each frame.
class Exports {
 public:
  explicit Exports(const Font& font) : font_(font) {}

  /// For jobs and thumbnails. Made at the first use, and kept while any job needs it.
  PictureRenderer& renderer(const Engine& engine);

  void start(std::unique_ptr<ExportJob> job) { jobs_.push_back(std::move(job)); }
  /// Rethrows a job's failure, having dropped the job.
  void work(Notices& notices);
  void cancel() { jobs_.clear(); }

  [[nodiscard]] bool busy() const { return !jobs_.empty(); }
  [[nodiscard]] double progress() const { return jobs_.front()->progress(); }

 private:
  const Font& font_;
  Engine engine_;
  std::unique_ptr<PictureRenderer> renderer_;
  std::deque<std::unique_ptr<ExportJob>> jobs_;
};

}  // namespace efield
