#include "app/autosave/autosave.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "platform/desktop.hpp"
#include "platform/host.hpp"
#include "ui/application.hpp"

namespace efield {
namespace {

constexpr double kInterval = 1, kIntervalAfterFailure = 30;
// Writing a large scene takes seconds, so autosaving is limited to a tenth of the time.
constexpr double kRestPerSecondOfWork = 10;

// A browser gives a site about 5 MB.
bool is_too_large_to_keep(const UnsavedScene& unsaved) {
  return in_browser() && unsaved.scene.world.charges.size() > 20'000;
}

std::vector<UnsavedScene> unsaved_scenes(const Application& app) {
  std::vector<UnsavedScene> scenes;
  const auto add = [&](const Document& document, const Playlist::Slide& slide) {
    if (document.edited())
      scenes.push_back({document.path.empty() ? slide.source : document.path.string(), document.scene()});
  };
  for (const Playlist::Slide& slide : app.playlist.slides) {
    if (slide.document) add(*slide.document, slide);
  }
  add(app.editor.document(), app.playlist.slides[app.playlist.shown]);
  return scenes;
}

}  // namespace

bool Autosave::update(Application& app) {
  check_due_ = true;
  if (since_check_.seconds() < interval_) return true;
  since_check_.restart();
  interval_ = kInterval;
  if (pending_.valid()) {
    if (!is_ready(pending_)) return true;
    try {
      const double rest = kRestPerSecondOfWork * pending_.get();
      failing_ = false;
      interval_ = std::max(kInterval, rest);
      if (rest > kInterval) return true;
    } catch (const std::exception& error) {
      if (!std::exchange(failing_, true))
        app.notices.warn(fmt::format("Autosave failed, so a crash would lose your edits. {}", error.what()));
      interval_ = kIntervalAfterFailure;
      return false;
    }
  }
  check_due_ = false;
  std::vector<UnsavedScene> scenes = unsaved_scenes(app);
  if (failing_ || !std::ranges::equal(scenes, submitted_, &UnsavedScene::has_same_edits))
    start(std::move(scenes));
  return true;
}

double Autosave::seconds_until_due() const {
  return check_due_ || pending_.valid() ? interval_ - since_check_.seconds() : HUGE_VAL;
}

void Autosave::start(std::vector<UnsavedScene> scenes) {
  submitted_ = scenes;
  const bool too_large = std::erase_if(scenes, is_too_large_to_keep) > 0;
  pending_ = worker_.submit([this, too_large, scenes = std::move(scenes), stop = stop_.get_token()] {
    const Stopwatch watch;
    if (!scenes.empty()) {
      if (!folder_) folder_ = AutosaveFolder::create(state_folder());
      folder_->store(scenes, stop);
    } else if (folder_) {
      std::exchange(folder_, nullptr)->remove();
    }
    if (too_large) throw std::runtime_error("A browser has no room for so many charges: save the scene.");
    return watch.seconds();
  });
}

void Autosave::save_now(const Application& app) {
  start(unsaved_scenes(app));
  worker_.wait_for(pending_);
  pending_.get();
}

void Autosave::discard() {
  std::exchange(stop_, {}).request_stop();
  start({});
  worker_.wait_for(pending_);
  pending_.get();
}

}  // namespace efield
