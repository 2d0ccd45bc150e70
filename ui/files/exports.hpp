#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "render/export/export.hpp"

namespace efield {

/// The queue of export jobs. They run in order, a little in each frame.
class Exports {
 public:
  using JobFactory = std::function<std::unique_ptr<ExportJob>(const Engine&, PictureRenderer&)>;

  explicit Exports(const Font& font) : font_(font) {}

  /// The renderer for jobs and thumbnails, created on first use.
  PictureRenderer& renderer(const Engine& engine);

  /// If start() or work() throws BackendError, the job is kept for continue_on(). Any other failure drops the
  /// job.
  void start(const Engine& engine, const JobFactory& recipe);
  /// Returns the file, if it has finished one.
  std::optional<std::filesystem::path> work();

  /// Moves every job to another back end.
  void continue_on(const Engine& engine);
  void cancel() { jobs_.clear(); }

  [[nodiscard]] bool busy() const { return !jobs_.empty(); }
  [[nodiscard]] double progress() const { return jobs_.front()->progress(); }

 private:
  const Font& font_;
  std::unique_ptr<PictureRenderer> renderer_;
  std::deque<std::unique_ptr<ExportJob>> jobs_;
  JobFactory unstarted_;
};

}  // namespace efield
