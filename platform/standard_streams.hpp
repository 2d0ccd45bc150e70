// Standard streams that are closed, full or no longer read must not harm the files that a command writes.
#pragma once

#include <string_view>

namespace efield {

/// Call first in main(). Keeps files that are opened later from taking the place of a closed standard stream.
/// Using such a stream still fails.
void reserve_standard_streams();

/// Writes "efield: TEXT" as a line on standard error. If that fails, the line is lost and the work goes on.
void print_message(std::string_view text);

/// Likewise, as "efield: warning: TEXT".
void print_warning(std::string_view text);

}  // namespace efield
