#pragma once

#include <fmt/core.h>

#include <string>

#include "platform/errors.hpp"

namespace efield {

inline std::string takeover_message(const BackendError& error) {
  return fmt::format("CUDA failed ({}). The CPU has taken over.", error.what());
}

}  // namespace efield
