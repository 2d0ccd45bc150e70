#pragma once

namespace efield {

enum class ForceLaw {
  point,  ///< Charges are balls in three dimensions: E = kq/r².
  line,   ///< Charges are rods along z, with q in C/m and masses in kg/m: E = 2kq/r.
};

}  // namespace efield
