#pragma once

#include <stdexcept>

namespace efield {

/// A fault in what the user gave us: a file, an option or a typed value. Commands exit with status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A compute back end cannot start or has failed. The window carries on with the CPU.
class BackendError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Unwinds work that was asked to stop.
class Stopped : public std::runtime_error {
 public:
  Stopped() : std::runtime_error("interrupted") {}
};

}  // namespace efield
