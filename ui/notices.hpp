#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "platform/stopwatch.hpp"

namespace efield {

/// Messages that show over the picture for a while.
class Notices {
 public:
  enum class Level { info, problem };
  struct Notice {
    Level level;
    std::string text;
    Stopwatch age;

    [[nodiscard]] double seconds_left() const { return (level == Level::problem ? 15 : 5) - age.seconds(); }
  };

  void inform(std::string text) { add({Level::info, std::move(text)}); }
  void warn(std::string text) { add({Level::problem, std::move(text)}); }

  /// The notices that have not expired, oldest first.
  const std::vector<Notice>& current() {
    std::erase_if(notices_, [](const Notice& notice) { return notice.seconds_left() <= 0; });
    return notices_;
  }

  void clear() { notices_.clear(); }

 private:
  void add(Notice notice) {
    constexpr std::size_t kMost = 4;
    std::erase_if(notices_,
                  [&](const Notice& old) { return old.text == notice.text || old.level == Level::info; });
    if (notices_.size() == kMost) notices_.erase(notices_.begin());
    notices_.push_back(std::move(notice));
  }

  std::vector<Notice> notices_;
};

}  // namespace efield
