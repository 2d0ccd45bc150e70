#pragma once

#include <string_view>

namespace efield {

/// Gives any bytes to the reader named "csv", "json", "pqr", "xyz" or "quantity". It must either refuse them
/// with a message fit to show, or return something that reads back the same once written. Throws
/// std::logic_error if it does neither.
void check_reader(std::string_view reader, std::string_view bytes);

}  // namespace efield
