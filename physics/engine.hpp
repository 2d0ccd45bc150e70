#pragma once

#include <memory>

#include "kernels/backend.hpp"

namespace efield {

/// A back end together with its kernel launch configuration.
struct Engine {
  std::shared_ptr<const Backend> backend;
  Tuning tuning;

  [[nodiscard]] std::unique_ptr<FieldEvaluator> make_field_evaluator() const {
    return backend->make_field_evaluator(tuning);
  }
  [[nodiscard]] std::unique_ptr<ForceSolver> make_force_solver() const {
    return backend->make_force_solver(tuning);
  }
  bool operator==(const Engine&) const = default;
};

}  // namespace efield
