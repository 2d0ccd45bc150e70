#pragma once

#include <memory>
#include <utility>

#include "platform/loop_journal.hpp"
#include "platform/progress.hpp"

namespace efield {

/// A finished part of a picture's geometry, for caching. The journal of work that goes in slices then forgets
/// the part's loops, since they will not be run again.
template <class Value>
std::shared_ptr<const Value> shared(Value value, const Progress& progress = {}) {
  if (progress.journal != nullptr) progress.journal->forget_loops();
  return std::make_shared<const Value>(std::move(value));
}

}  // namespace efield
