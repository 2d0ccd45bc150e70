#include "ui/exports.hpp"

#include "platform/errors.hpp"

namespace efield {

PictureRenderer& Exports::renderer(const Engine& engine) {
  if (!renderer_ || (engine_ != engine && jobs_.empty())) {
    renderer_ = std::make_unique<PictureRenderer>(font_, engine.backend->make_field_evaluator(engine.tuning));
    engine_ = engine;
  }
  return *renderer_;
}

void Exports::work(Notices& notices) {
  constexpr double kBudget = 0.05;
  for (const Stopwatch watch; busy() && watch.seconds() < kBudget;) {
    std::unique_ptr<ExportJob> job = std::move(jobs_.front());
    jobs_.pop_front();
    std::optional<std::filesystem::path> path;
    try {
      path = job->step();
    } catch (const BackendError&) {
      throw;
    } catch (const std::exception& error) {
      throw std::runtime_error(std::string("The export failed, and no file was written. ") + error.what());
    }
    if (path) {
      notices.inform("Saved " + path->string());
    } else {
      jobs_.push_front(std::move(job));
    }
  }
}

}  // namespace efield
