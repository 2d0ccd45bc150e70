#include "ui/files/exports.hpp"

#include <algorithm>

#include "platform/errors.hpp"
#include "platform/host.hpp"
#include "platform/stopwatch.hpp"

namespace efield {

PictureRenderer& Exports::renderer(const Engine& engine) {
  if (!renderer_) renderer_ = std::make_unique<PictureRenderer>(font_, engine);
  if (jobs_.empty()) renderer_->set_engine(engine);
  return *renderer_;
}

void Exports::start(const Engine& engine, const JobFactory& recipe) {
  try {
    jobs_.push_back(recipe(engine, renderer(engine)));
  } catch (const BackendError&) {
    unstarted_ = recipe;
    throw;
  }
}

std::optional<std::filesystem::path> Exports::work() {
  const double budget = std::min(0.025, slice_seconds());
  for (const Stopwatch watch; busy() && watch.seconds() < budget;) {
    std::optional<std::filesystem::path> path;
    try {
      path = jobs_.front()->step();
    } catch (const BackendError&) {
      throw;
    } catch (const std::exception& error) {
      jobs_.pop_front();
      throw std::runtime_error(std::string("The export failed, and no file was written. ") + error.what());
    }
    if (!path) continue;
    jobs_.pop_front();
    return path;
  }
  return std::nullopt;
}

void Exports::continue_on(const Engine& engine) {
  for (const auto& job : jobs_) job->continue_on(engine);
  if (unstarted_) start(engine, std::exchange(unstarted_, {}));
}

}  // namespace efield
