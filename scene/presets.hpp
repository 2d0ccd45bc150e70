#pragma once

#include <span>

#include "scene/scene.hpp"

namespace efield {

/// The kinds of charge that the user can drag from the window's tray.
enum class ChargePreset { positive, negative, electron, proton, alpha, test };

/// A charge of that kind, at rest at the origin. Plain and test charges are sized to suit `world`, so that
/// they make a visible difference at any scale.
Charge make_charge(ChargePreset kind, const World& world);

/// A body that the Add menu and the panel offer.
struct BodyPreset {
  const char* id;  ///< The id of the action that adds it.
  const char* label;
  const char* help;
  Role role;
  /// Makes the shape, centred on the origin, with half-size `h`.
  Shape (*shape)(double h);
};

std::span<const BodyPreset> body_presets();

/// Conductors are neutral, and the charge of a charged body or the field of a region suits `world`.
Body make_body(const BodyPreset& preset, const World& world, double half_size);

}  // namespace efield
