#pragma once

#include <memory>

#include "kernels/backend.hpp"

namespace efield {

/// A back end together with its kernel launch configuration.
struct Engine {
  std::shared_ptr<const Backend> backend;
  Tuning tuning;
  /// Whether the choice of back end was left to efield. The CPU then steps the scenes that it is quicker at.
  bool automatic = false;

  /// The arguments of make_backend() apply.
  static Engine of_kind(BackendKind kind, const Tuning& wanted = {}, const WarningSink& warn = {}) {
    return Engine{make_backend(kind, warn), {}, kind == BackendKind::automatic}.with_tuning(wanted);
  }
  /// The same engine, with the nearest tuning that its back end accepts.
  [[nodiscard]] Engine with_tuning(const Tuning& wanted) const {
    return {backend, legal_tuning(*backend, wanted), automatic};
  }

  [[nodiscard]] std::unique_ptr<FieldEvaluator> make_field_evaluator() const {
    return backend->make_field_evaluator(tuning);
  }
  [[nodiscard]] std::unique_ptr<ForceSolver> make_force_solver() const {
    return backend->make_force_solver(tuning);
  }
  bool operator==(const Engine&) const = default;
};

}  // namespace efield
