#pragma once

#include <vector>

#include "ui/actions.hpp"

namespace efield {

/// Gives other keys to the actions whose keys a browser keeps for itself, and drops those that a page cannot
/// do.
void adapt_to_browser(std::vector<Action>& actions);

}  // namespace efield
