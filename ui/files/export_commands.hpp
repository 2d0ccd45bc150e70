// Pictures, videos and tables of what the window shows. All of these may throw.
#pragma once

#include "ui/application.hpp"

namespace efield {

void take_screenshot(Application& app);
/// Asks for the format and the size, and then for the file.
void choose_and_export(Application& app);
void choose_and_export_lecture(Application& app);
void export_plot(Application& app, std::size_t instrument);

}  // namespace efield
