// Results go to standard output as JSON; warnings and progress go to standard error.
#pragma once

#include "app/cli/options.hpp"

namespace efield {

void window_command(const Options& options);
void render_command(const Options& options);
void record_command(const Options& options);
void simulate_command(const Options& options);
void probe_command(const Options& options);
void info_command(const Options& options);
void lines_command(const Options& options);
void contours_command(const Options& options);
void surfaces_command(const Options& options);
void flux_command(const Options& options);
void convert_command(const Options& options);
void examples_command(const Options& options);

}  // namespace efield
