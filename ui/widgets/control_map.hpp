#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "figure/draw/display_list.hpp"

namespace efield {

/// Where each control was in the last frame, by its visible name. Dear ImGui keeps no such list.
class ControlMap {
 public:
  void clear() { controls_.clear(); }
  void add(std::string_view name, const Rect& area) { controls_.push_back({std::string(name), area}); }

  /// The area of the named control. If several share the name, the one drawn last, which is in front.
  [[nodiscard]] std::optional<Rect> find(std::string_view name) const {
    for (std::size_t i = controls_.size(); i-- > 0;) {
      if (controls_[i].name == name) return controls_[i].area;
    }
    return std::nullopt;
  }

 private:
  struct Control {
    std::string name;
    Rect area;
  };
  std::vector<Control> controls_;
};

}  // namespace efield
