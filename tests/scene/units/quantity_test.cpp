#include "scene/units/quantity.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "platform/errors.hpp"
#include "scene/constants.hpp"

namespace efield {
namespace {

using enum Dimension;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Quantity, ReadsWhatPeopleType) {
  for (const auto& [text, dimension, value] :
       std::initializer_list<std::tuple<const char*, Dimension, double>>{
           {"-2 nC", charge, -2e-9},
           {"+3e", charge, 3 * kElementaryCharge},
           {"-e", charge, -kElementaryCharge},
           {"1e-9", charge, 1e-9},
           {"2e3e", charge, 2000 * kElementaryCharge},
           {"5 cm", length, 0.05},
           {"0.53 Å", length, 0.53e-10},
           {"0.53\u212B", length, 0.53e-10},
           {" .5mm ", length, 5e-4},
           {"\u22125\u00A0km", length, -5000},
           {"4 µg", mass, 4e-9},
           {"4 ug", mass, 4e-9},
           {"4 μg", mass, 4e-9},
           {"2 kg", mass, 2},
           {"4 u", mass, 4 * kAtomicMass},
           {"2ms", Dimension::time, 2e-3},
           {"5 min", Dimension::time, 300},
           {"0.5 c", speed, 149896229},
           {"3 cm/s", speed, 0.03},
           {"1.5×10⁻¹² V", voltage, 1.5e-12},
           {"2 kN/C", field, 2000}}) {
    EXPECT_EQ(parse_quantity(text, {dimension}), value) << text;
  }
}

TEST(Quantity, RefusesWithTheCause) {
  for (const auto& [text, cause] :
       std::initializer_list<std::pair<const char*, const char*>>{{"", "not a number"},
                                                                  {"nan", "not a number"},
                                                                  {"inf", "not a number"},
                                                                  {"--1", "not a number"},
                                                                  {"1e999", "out of range"},
                                                                  {"5 nC", "wrong kind of unit \"nC\""},
                                                                  {"5 furlongs", "unknown unit \"furlongs\""},
                                                                  {"1,5 cm", "comma"},
                                                                  {"0", "above zero"},
                                                                  {"1 2", "unknown unit"}}) {
    EXPECT_THAT([typed = text] { parse_quantity(typed, {length, Sign::positive}); },
                ThrowsMessage<InputError>(HasSubstr(cause)))
        << text;
  }
}

TEST(Quantity, IsWrittenWithPrefixesAndSensibleDigits) {
  EXPECT_EQ(format_quantity(-1.25e-9, charge), "−1.25 nC");
  EXPECT_EQ(format_signed(2 * kElementaryCharge, charge), "+2 e");
  EXPECT_EQ(format_quantity(0.15, length), "15 cm");
  EXPECT_EQ(format_quantity(999.96, voltage), "1 kV");
  EXPECT_EQ(format_quantity(4e-9, mass), "4 µg");
  EXPECT_EQ(format_quantity(kElectronMass, mass), "9.11×10⁻³¹ kg");
  EXPECT_EQ(format_quantity(3.14e21, field), "3.14×10²¹ V/m");
  EXPECT_EQ(format_quantity(1800, Dimension::time), "30 min");
  EXPECT_EQ(format_energy(-13.6 * kElementaryCharge, -kElementaryCharge, ForceLaw::point), "−13.6 eV");
  EXPECT_EQ(format_angle(1, -1), "−45.0°");
}

TEST(Quantity, ReadsBackWhatItWrites) {
  for (const Dimension dimension :
       {none, length, charge, mass, Dimension::time, speed, rate, voltage, field, coulomb_constant}) {
    for (int exponent = -35; exponent < 25; ++exponent) {
      const double value = -1.234567 * std::pow(10.0, exponent);
      EXPECT_NEAR(parse_quantity(format_editable(value, dimension), {dimension}) / value, 1, 5e-6)
          << format_editable(value, dimension);
      EXPECT_NEAR(parse_quantity(format_quantity(value, dimension), {dimension}) / value, 1, 5e-3)
          << format_quantity(value, dimension);
    }
  }
}

}  // namespace
}  // namespace efield
