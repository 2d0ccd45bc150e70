#pragma once

#include <span>

#include "scene/lesson/thing.hpp"
#include "scene/scene.hpp"

namespace efield {

/// The kinds of charge that the user can drag from the window's tray.
enum class ChargePreset { positive, negative, electron, proton, alpha, test, pivot };

/// A charge of that kind, at rest at the origin. Plain and test charges are sized to suit `world`, so that
/// they make a visible difference at any scale.
Charge make_charge(ChargePreset kind, const World& world);

/// What new things take their size from: the world, with the charges that are held back rounded down to a
/// power of ten, so that a new one does not give their values away.
World without_secrets(World world, const Concealment& concealed);

/// A body that the Add menu and the panel offer.
struct BodyPreset {
  const char* id;  ///< The id of the action that adds it.
  const char* label;
  const char* help;
  Role role;
  /// Makes the shape, centred on the origin, with half-size `h`. It is as the point law has it.
  Shape (*shape)(double h);
};

/// Those of one role are neighbours.
std::span<const BodyPreset> body_presets();
/// The heading for the presets of a role, such as "Conductors".
const char* preset_group(Role role);
/// Whether the preset can be used under this law.
bool suits(const BodyPreset& preset, ForceLaw law);

/// Conductors are neutral, and the charge of a charged body or the field of a region suits `world`. Throws
/// InputError unless the preset suits() its law.
Body make_body(const BodyPreset& preset, const World& world, double half_size);

}  // namespace efield
