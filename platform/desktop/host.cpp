#include "platform/host.hpp"

#include <cmath>

namespace efield {

bool in_browser() { return false; }
double slice_seconds() { return HUGE_VAL; }
std::string_view control_key_name() { return "Ctrl"; }

}  // namespace efield
