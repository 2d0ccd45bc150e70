#include "scene/lesson/thing.hpp"

#include <fmt/core.h>

#include "platform/errors.hpp"

namespace efield {

void ThingSet::set(Thing thing, bool included) {
  if (has(thing) == included) return;
  const auto place = std::ranges::lower_bound(things_, thing);
  if (included && things_.size() == kMost)
    throw InputError(fmt::format("at most {} things can be locked, hidden or masked", kMost));
  included ? things_.insert(place, thing) : things_.erase(place);
}

void ThingSet::forget_instrument(std::size_t index) {
  set(Thing::instrument(index), false);
  for (Thing& thing : things_) {
    if (thing.kind == Thing::Kind::instrument && thing.id > index) --thing.id;
  }
}

}  // namespace efield
