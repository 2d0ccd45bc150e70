#pragma once

#include <string>
#include <vector>

#include "ui/files/export_choices.hpp"

namespace efield {

/// What is remembered between runs. Losing it does no harm, so failures to read or write it are ignored.
struct Preferences {
  static constexpr double kLeastScale = 0.75, kMostScale = 2.5;
  double ui_scale = 1;
  std::vector<std::string> recent_files;  ///< Latest first.

  ExportChoices export_choices;

  static Preferences load();
  void save() const;
  void remember(const std::string& file);
};

}  // namespace efield
