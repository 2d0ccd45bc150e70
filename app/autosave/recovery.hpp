#pragma once

#include "app/autosave/autosave.hpp"

namespace efield {

/// If a crash has left unsaved scenes, asks whether to open them. `autosave` takes them over, and must
/// outlive the dialog.
void offer_recovery(Application& app, Autosave& autosave);

}  // namespace efield
