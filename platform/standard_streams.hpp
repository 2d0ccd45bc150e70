// Standard streams that are closed, full or no longer read must not harm the files that a command writes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace efield {

/// Call first in main(). Keeps files that are opened later from taking the place of a closed standard stream.
/// Using such a stream still fails. On Windows, it first connects them to the terminal, if there is one.
void reserve_standard_streams();

/// The arguments of main(), in UTF-8 on Windows too.
std::vector<std::string> program_arguments(int argc, char** argv);

/// Writes "efield: TEXT" as a line on standard error. If that fails, the line is lost and the work goes on.
void print_message(std::string_view text);

/// Likewise, as "efield: warning: TEXT".
void print_warning(std::string_view text);

/// Replaces the terminal's last line, which is for progress, with the text. Only if stderr_is_terminal().
void show_status_line(std::string_view text);

/// Shows the text in a message box, if the system has them and the program has no standard error.
void alert_without_terminal(std::string_view text);

}  // namespace efield
