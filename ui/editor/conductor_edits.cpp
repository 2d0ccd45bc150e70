#include "ui/editor/conductor_edits.hpp"

#include <algorithm>

namespace efield {

void keep_parted_charges(const SolvedWorld& before, World& after) {
  const Bodies& bodies = before.world.bodies;
  if (before.boundary.conductors.empty() ||
      (bodies == after.bodies && before.world.wire_ends() == after.wire_ends()))
    return;
  const BodyTopology& earlier = *before.boundary.topology;
  const bool any_joined = earlier.group_count() < before.boundary.conductors.size();
  const auto now = any_joined ? std::optional<BodyTopology>(after) : std::nullopt;
  for (std::size_t i = earlier.first_conductor(); i < bodies.size(); ++i) {
    const auto own = after.index_of_body(bodies[i].id);
    if (!own || after.bodies[*own].potential) continue;
    const auto is_lost = [&](std::size_t member) {
      const auto other = after.index_of_body(bodies[member].id);
      return !other || (now && now->group_of(*other) != now->group_of(*own)) ||
             (bodies[member].potential && !after.bodies[*other].potential);
    };
    if (std::ranges::any_of(earlier.members(earlier.group_of(i)), is_lost))
      after.bodies.edit(*own).q = before.boundary.shown_state(i).q;
  }
}

Body with_present_charge(const SolvedWorld& solved, const Body& body) {
  Body copy = body;
  if (!body.is_conductor() || body.potential || solved.fault) return copy;
  const std::size_t index = solved.world.index_of_body(body.id).value();
  copy.q = solved.boundary.shown_state(index).q;
  return copy;
}

const Body* selected_conductor(const Editor& editor) {
  const Body* body = editor.selected_body();
  return body != nullptr && body->is_conductor() ? body : nullptr;
}

bool selection_has_wires(const Editor& editor) {
  const auto id = editor.selection().body;
  return id &&
         std::ranges::any_of(editor.snapshot()->world.wires, [&](Wire wire) { return wire.ends_on(*id); });
}

void toggle_wire(Editor& editor, BodyId other) {
  const BodyId own = editor.selection().body.value();
  const auto is_between = [&](Wire wire) { return wire.joins(own, other); };
  const bool exists = std::ranges::any_of(editor.snapshot()->world.wires, is_between);
  editor.edit(exists ? "Cut wire" : "Add wire", [&](World& world) {
    if (std::erase_if(world.wires, is_between) == 0) world.add_wire({own, other});
  });
}

void cut_wires(Editor& editor) {
  const BodyId own = editor.selection().body.value();
  editor.edit("Cut wires", [&](World& world) {
    std::erase_if(world.wires, [&](Wire wire) { return wire.ends_on(own); });
  });
}

void toggle_ground(Editor& editor) {
  Body body = *editor.selected_body();
  const bool grounded = body.potential == 0.0;
  body.potential = grounded ? std::nullopt : std::optional(0.0);
  body.q = 0;
  editor.edit_body(grounded ? "Isolate" : "Ground", body);
}

}  // namespace efield
