// Numbers with units, as people type and read them. Nothing here depends on the locale.
#pragma once

#include <string>
#include <string_view>

#include "kernels/force_law.hpp"

namespace efield {

enum class Dimension {
  none,
  length,
  charge,
  mass,
  time,
  speed,
  rate,
  voltage,
  field,
  force,
  energy,
  energy_density,
  flux,
  coulomb_constant,
  magnetic_field,
  acceleration,
  capacitance,
  capacitance_per_length,
  charge_per_length,
  charge_per_area,
  charge_per_volume,
  angle,
  mass_per_length,
  force_per_length,
  energy_per_length,
  flux_per_length,
  torque,
  torque_per_length,
  dipole_moment,
  dipole_moment_per_length,
};

/// The dimension to use under `law`. Under the line law, charge, mass, force, energy and the like
/// are per metre along z.
Dimension under(ForceLaw law, Dimension dimension);

enum class Sign { any, non_negative, positive };

/// The dimension and sign that a value must have.
struct Measure {
  Dimension dimension = Dimension::none;
  Sign sign = Sign::any;
  /// If set, a speed may be given as the kinetic energy of this mass. The sign is then the direction.
  double mass = 0;
};

/// Reads "-2 nC", "+3e", "0.53 Å" or a bare SI number. Throws InputError, quoting the text and the cause.
double parse_quantity(std::string_view text, Measure measure);

/// The dimension that the text's unit belongs to. Throws InputError if it is no quantity.
Dimension dimension_of(std::string_view text);

/// Returns `value`, or throws InputError if it has the wrong sign, exceeds kLargestValue in magnitude, or
/// must be positive and is below kSmallestPositive.
double checked(double value, Measure measure);

/// Formats for display: "−1.25 nC", "3.1×10²¹ V/m". parse_quantity() reads it back.
std::string format_quantity(double value, Dimension dimension, int digits = 3);

/// Like format_quantity(), with a plus on positive values.
std::string format_signed(double value, Dimension dimension, int digits = 3);

/// Formats for an editable text field: "-1.25 nC", "3.1e21 V/m".
std::string format_editable(double value, Dimension dimension);

std::string format_electronvolts(double joules, ForceLaw law, int digits = 3);

/// Whether a charge is small enough to be counted in e, and its energy in eV.
bool is_particle_charge(double q);

/// The energy of something with charge `q`: in electronvolts for a particle, and else in joules.
std::string format_energy(double joules, double q, ForceLaw law, int digits = 3);

/// With commas between thousands: "50,000".
std::string format_count(std::size_t count);

/// The direction of (x, y), anticlockwise from +x: "−45.0°".
std::string format_angle(double x, double y);

/// The largest of 1, 2 and 5 times a power of ten that does not exceed `value`. Always finite and above zero.
double round_down_125(double value);

}  // namespace efield
