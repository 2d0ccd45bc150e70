// Physical constants in SI, from CODATA 2022, and the range of numbers.
#pragma once

namespace efield {

inline constexpr double kCoulombConstant = 8.987551786e9;
inline constexpr double kElementaryCharge = 1.602176634e-19;
inline constexpr double kSpeedOfLight = 299792458;
inline constexpr double kElectronMass = 9.1093837139e-31;
inline constexpr double kProtonMass = 1.67262192595e-27;
inline constexpr double kAlphaMass = 6.6446573450e-27;
inline constexpr double kAtomicMass = 1.66053906892e-27;

/// Within these bounds no product in the physics leaves a double's range.
inline constexpr double kLargestValue = 1e30;
inline constexpr double kSmallestPositive = 1e-40;

}  // namespace efield
