#pragma once

#include "app/autosave/autosave.hpp"

namespace efield {

/// A page that is reloaded takes its work back at once.
enum class Recovery { ask, at_once };

/// Opens any unsaved scenes that a crash or a closed tab has left. `autosave` takes them over, and must
/// outlive the dialog that asks.
void recover_work(Application& app, Autosave& autosave, Recovery recovery);

}  // namespace efield
