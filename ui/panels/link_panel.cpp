// What the panel shows of links and threads.
#include "figure/instruments/readouts.hpp"
#include "ui/editor/body_edits.hpp"
#include "ui/panels/panels.hpp"

namespace efield {
namespace {

/// Draws the length and the direction of what runs from `start` to each of these charges, and moves them to
/// suit. A thread's angle counts from straight down, and a bar's from the x axis.
void draw_span_fields(Editor& editor, Form& form,
                      const std::function<const Charge&(const World&, ChargeId)>& start,
                      std::span<const ChargeId> ends, bool is_thread) {
  const SnapshotPtr snapshot = editor.snapshot();
  const World& before = snapshot->world;
  const auto span_to = [&](ChargeId id) {
    return before.constants.project_for_law(before.find(id)->position - start(before, id).position);
  };
  const glm::dvec3 first = span_to(ends[0]);
  const bool lengths_differ = std::ranges::any_of(ends, [&](ChargeId id) {
    return std::abs(glm::length(span_to(id)) - glm::length(first)) > 1e-9 * glm::length(first);
  });
  const auto length = form.quantity({.label = is_thread ? "Thread length" : "Link length",
                                     .measure = {Dimension::length, Sign::positive},
                                     .help = "Such as 15 cm.",
                                     .is_mixed = lengths_differ},
                                    glm::length(first));
  const double zero = is_thread ? -90 : 0;
  const auto degrees =
      ends.size() > 1 || first.z != 0
          ? std::nullopt
          : form.quantity(is_thread ? "From vertical" : "Direction",
                          std::remainder(glm::degrees(std::atan2(first.y, first.x)) - zero, 360),
                          {Dimension::angle},
                          is_thread ? "To the right of straight down."
                                    : "Towards the more positive end, anticlockwise from x.",
                          0.5);
  if (!length && !degrees) return;
  editor.edit("Set link", [&](World& world) {
    for (const ChargeId id : ends) {
      const glm::dvec3 span = span_to(id),
                       present = span == glm::dvec3(0) ? glm::dvec3(1, 0, 0) : glm::normalize(span);
      const glm::dvec3 direction =
          degrees ? glm::dvec3(RigidMotion::turn({0, 0}, zero + *degrees).x_axis, 0) : present;
      world.charges.edit(world.index_of(id).value()).position +=
          length.value_or(glm::length(span)) * direction - span;
    }
  });
}

}  // namespace

void draw_link_fields(Editor& editor, Form& form, ActionWidgets& actions) {
  const SnapshotPtr snapshot = editor.snapshot();
  const World& world = snapshot->world;
  std::vector<ChargeId> ids = editor.selection().charges;
  if (ids.size() > kMaxLinks) return;
  const auto hangs = [&](ChargeId id) { return pivot_above(world, *world.find(id)) != nullptr; };
  const auto pivot = [](const World& of, ChargeId id) -> const Charge& {
    return *pivot_above(of, *of.find(id));
  };
  if (ids.size() == 2) actions.checkbox("link");
  if (!is_link_selected(editor)) {
    if (std::ranges::all_of(ids, hangs)) draw_span_fields(editor, form, pivot, ids, true);
    return;
  }
  ImGui::SameLine();
  actions.button("show_link");
  const Charge *start = world.find(ids[0]), *end = world.find(ids[1]);
  if (start->fixed == end->fixed ? start->q > end->q : end->fixed) std::swap(start, end);
  draw_span_fields(
      editor, form, [start](const World& /*of*/, ChargeId /*id*/) -> const Charge& { return *start; },
      std::array{end->id}, start->fixed != end->fixed);
  if (snapshot->fault || is_large_scene(world) || editor.concealed().hidden.has(kTheField)) return;
  for (const ReadoutRow& row : readout_of(
           {InstrumentKind::link_reading, read_link(*snapshot, start->id, end->id)}, world.constants)) {
    if (row.name == "length" || row.name == "from vertical") continue;
    row.name.empty() ? muted_text(row.value)
                     : value_row(row.name.c_str(), row.value,
                                 "The torque is that of the electric forces, about the middle.");
  }
}

}  // namespace efield
