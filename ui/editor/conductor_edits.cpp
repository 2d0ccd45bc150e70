#include "ui/editor/conductor_edits.hpp"
#include "platform/errors.hpp"

#include <algorithm>

namespace efield {

void keep_present_charges(const SolvedWorld& before, World& after) {
  const World& world = before.world;
  if (before.boundary.conductors.empty() ||
      (world.bodies == after.bodies && world.wire_ends() == after.wire_ends() &&
       world.constants == after.constants))
    return;
  const BodyTopology& topology = *before.boundary.topology;
  const auto has_new_charge = [&](std::size_t i) {
    const Body* edited = after.find_body(world.bodies[i].id);
    return edited != nullptr && edited->q != world.bodies[i].q;
  };
  const auto shows_charge = [&](std::size_t i) { return before.boundary.shown_state(i).q != 0; };
  for (std::size_t group = 0; group < topology.group_count(); ++group) {
    const std::span members = topology.members(group);
    if (std::ranges::any_of(members, has_new_charge)) continue;
    for (const std::size_t i : members) {
      const auto index = after.index_of_body(world.bodies[i].id);
      if (!index || after.bodies[*index].potential || (members.size() == 1 && !world.bodies[i].potential))
        continue;
      const double q = before.boundary.conductors[i - topology.first_conductor()].q;
      after.bodies.edit(*index).q = std::ranges::any_of(members, shows_charge) ? q : 0;
    }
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
  const auto id = editor.selection().body();
  return id &&
         std::ranges::any_of(editor.snapshot()->world.wires, [&](Wire wire) { return wire.ends_on(*id); });
}

void toggle_wire(Editor& editor, BodyId other) {
  const BodyId own = editor.selection().body().value();
  const auto is_between = [&](Wire wire) { return wire.joins(own, other); };
  const bool exists = std::ranges::any_of(editor.snapshot()->world.wires, is_between);
  editor.edit(exists ? "Cut wire" : "Add wire", [&](World& world) {
    if (std::erase_if(world.wires, is_between) == 0) world.add_wire({own, other});
  });
}

void cut_wires(Editor& editor) {
  const BodyId own = editor.selection().body().value();
  editor.edit("Cut wires", [&](World& world) {
    std::erase_if(world.wires, [&](Wire wire) { return wire.ends_on(own); });
  });
}

void toggle_ground(Editor& editor) {
  Body body = *editor.selected_body();
  const bool grounded = body.potential == 0.0;
  if (grounded && body.shape.is<Plane>())
    throw InputError("An infinite plane is always held at a potential.");
  body.potential = grounded ? std::nullopt : std::optional(0.0);
  body.q = 0;
  editor.edit_body(grounded ? "Isolate" : "Ground", body);
}

}  // namespace efield
