#include <fmt/core.h>

#include <algorithm>

#include "figure/layers/conditions.hpp"
#include "scene/defaults.hpp"
#include "ui/application.hpp"
#include "ui/panels/panels.hpp"

namespace efield {
namespace {

/// Stacks boxes down from the top of the window.
class MessageColumn {
 public:
  /// It starts below the picture's caption, if there is one.
  MessageColumn(double right_limit, const std::optional<Rect>& caption) {
    const float width = ImGui::GetIO().DisplaySize.x;
    // The column goes between the title and the panel if there is room, and otherwise below the title.
    const float between =
        2 * (std::min(static_cast<float>(right_limit), width - px(324)) - 0.5F * width) - px(16);
    const bool fits = between > px(420);
    centre_ = fits ? 0.5F * width : 0.5F * static_cast<float>(right_limit);
    wrap_ = std::clamp((fits ? between : static_cast<float>(right_limit)) - px(28), px(60), px(720));
    top_ = caption ? static_cast<float>(caption->high.y) + px(6) : px(fits ? 12 : 56);
  }

  /// Clicks pass through a box unless it has `controls`.
  void box(const char* id, std::string_view text, std::optional<Colour> border = {},
           const std::function<void()>& controls = {}) {
    ImGui::SetNextWindowPos({centre_, top_}, ImGuiCond_Always, {0.5F, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(px(12), px(7)));
    ImGui::PushStyleColor(ImGuiCol_Border, border ? im_colour(*border) : ImGui::GetColorU32(ImGuiCol_Border));
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing | (controls ? 0 : ImGuiWindowFlags_NoInputs));
    ImGui::PushTextWrapPos(wrap_);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopTextWrapPos();
    if (controls) controls();
    top_ += ImGui::GetWindowHeight() + px(5);
    ImGui::End();
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
  }

 private:
  float centre_, wrap_, top_;
};

constexpr Colour kCaution = rgb(0xe0a020);
constexpr Colour kProblem = rgb(0xf05545);

/// A button that sets the radius and rewinds, since the motion so far depended on the old radius.
void offer_radius(Editor& editor, CommandQueue& commands, double radius) {
  if (!button(
          fmt::format("Use a radius of {}, and restart", format_quantity(radius, Dimension::length)).c_str()))
    return;
  commands.defer([&editor, radius] {
    editor.rewind();
    editor.edit("Set radius", [&](World& world) { world.constants.radius = radius; });
  });
}

bool movers_induce_charge(const World& world) {
  return world.constants.law == ForceLaw::point && !is_large_scene(world) &&
         std::ranges::any_of(world.bodies, [](const Body& body) { return !body.is_charged(); }) &&
         std::ranges::any_of(world.charges,
                             [](const Charge& charge) { return !charge.fixed && !charge.test; });
}

void make_movers_test_charges(Editor& editor) {
  editor.rewind();
  editor.edit("Set test charge", [](World& world) {
    for (std::size_t i = 0; i < world.charges.size(); ++i) {
      if (!world.charges[i].fixed) world.charges.edit(i).test = true;
    }
  });
}

/// Says so if stopping short of the surface has cut over 2% off the first landing's way.
void draw_landing_caution(Editor& editor, CommandQueue& commands, MessageColumn& column) {
  const SnapshotPtr snapshot = editor.snapshot();
  if (snapshot->landings.empty()) return;
  const Landing& landing = snapshot->landings[0];
  const double radius = snapshot->world.constants.radius,
               way = glm::distance(landing.position,
                                   editor.simulation().start().charges[landing.charge_index].position);
  if (radius <= 0.02 * way) return;
  column.box("landing",
             fmt::format("A charge has stopped {} short of the surface, since that is its radius. Its time "
                         "and speed depend on it.",
                         format_quantity(radius, Dimension::length)),
             kCaution, [&] { offer_radius(editor, commands, round_down_125(std::max(way, radius) / 1000)); });
}

/// In a game, a charge that has missed would fly on for ever.
void draw_miss(Editor& editor, const Viewport& viewport, MessageColumn& column) {
  const SnapshotPtr snapshot = editor.snapshot();
  if (!has_kind(editor.instruments(), InstrumentKind::target) || snapshot->time == 0 ||
      is_large_scene(snapshot->world))
    return;
  if (std::ranges::any_of(snapshot->world.charges, [&](const Charge& charge) {
        return charge.test && !viewport.shows(viewport.to_pixel(charge.position));
      }))
    column.box("miss", "The test charge has left the picture. R goes back to the start.", kCaution);
}

void draw_slow_caution(Editor& editor, CommandQueue& commands, MessageColumn& column) {
  const std::string pace = fmt::format("This machine keeps up {:.2g}% of the playback speed",
                                       100 * editor.simulation().keeping_up());
  const std::optional<RadiusAdvice> advice = editor.playback().radius_advice();
  if (!advice && movers_induce_charge(editor.snapshot()->world)) {
    return column.box("slow", pace + ", because each step solves for the charge that the moving ones induce.",
                      kCaution, [&] {
                        if (button("Make them test charges, and restart"))
                          commands.defer([&editor] { make_movers_test_charges(editor); });
                      });
  }
  if (!advice) return column.box("slow", pace + "; the steps stay as accurate.", kCaution);
  column.box("slow", fmt::format("{}, because {}.", pace, advice->reason()), kCaution,
             [&] { offer_radius(editor, commands, advice->better); });
}

void draw_cautions(Editor& editor, SceneView& scene_view, Pointer& pointer, WindowMode& mode,
                   CommandQueue& commands, MessageColumn& column) {
  Simulation& simulation = editor.simulation();
  const SnapshotPtr snapshot = simulation.snapshot();
  const World& world = snapshot->world;
  const double radius = world.constants.radius;
  const bool is_in_legend = overlaps_by_design(world) && editor.display().layers.has(Layer::legend);

  if (simulation.playing() && !snapshot->has_movers) {
    const char* text = "Every charge is pinned, so nothing moves. Select one and press P to free it.";
    if (world.charges.empty()) text = "There are no charges to move.";
    if (!snapshot->landings.empty())
      text = "A charge that reaches a conductor stays there. R goes back to the start.";
    column.box("pinned", text, kCaution);
  }
  if ((snapshot->overlapping || scene_view.large_scene_overlaps()) && !mode.presenting && !is_in_legend) {
    const std::string text =
        fmt::format("Charges overlap{}, so the result depends on their radius of {}.",
                    snapshot->time != 0 ? " in this run" : "", format_quantity(radius, Dimension::length));
    const auto offer = [&] {
      offer_radius(editor, commands,
                   round_down_125(std::max(
                       std::min(radius / 10, default_radius(editor.simulation().start(), editor.view())),
                       std::max(1e-6 * radius, 1e-30))));
    };
    column.box("overlap", text, kCaution,
               overlaps_by_design(world) || pointer.busy() ? std::function<void()>() : offer);
  }
  if (!mode.presenting) draw_landing_caution(editor, commands, column);
  draw_miss(editor, scene_view.spec().viewport, column);
  if (snapshot->top_speed > 0.1 * kSpeedOfLight) {
    column.box(
        "fast",
        fmt::format("A charge has reached {:.2g} c. Above 0.1 c relativity matters, and it is not modelled.",
                    snapshot->top_speed / kSpeedOfLight),
        kCaution);
  }
  if (const auto& pair = snapshot->unresolved_pair)
    column.box("unresolved", fmt::format("Two charges {}.", pair->fault_in(world)), kCaution);
  if (is_large_scene(world) && simulation.step_share() > 0)
    column.box("step", fmt::format("Working out the next step… {:.0f}%", 100 * simulation.step_share()));
  if (simulation.playing() && snapshot->has_movers && simulation.keeping_up() < 0.7)
    draw_slow_caution(editor, commands, column);
}

void draw_hint(Editor& editor, Pointer& pointer, WindowMode& mode, MessageColumn& column) {
  if (const auto& tool = pointer.tool()) {
    column.box("hint", fmt::format("Place the {} in the picture.{}", name_of(*tool),
                                   mode.by_touch ? "" : " Esc cancels."));
  } else if (pointer.wiring()) {
    column.box("hint", fmt::format("Choose the conductor at the wire's other end.{}",
                                   mode.by_touch ? "" : " Esc cancels."));
  } else if (mode.panel_shown && editor.snapshot()->world.empty()) {
    column.box("hint", "Drag a charge from the tray into the picture.");
  } else if (mode.panel_shown && !editor.document().step && !editor.lesson().question &&
             editor.revision() == 1 && editor.snapshot()->time == 0) {
    const bool only_shapes = editor.snapshot()->world.charges.empty();
    if (mode.by_touch)
      return column.box("hint",
                        only_shapes ? "Drag a shape. Pinch to zoom." : "Drag a charge. Pinch to zoom.");
    column.box("hint", only_shapes ? "Drag a shape, or take a charge from the tray. Scroll to zoom."
                                   : "Drag a charge, or take one from the tray. Scroll to zoom.");
  }
}

}  // namespace

void draw_messages(Application& app, double right_limit) {
  MessageColumn column(right_limit,
                       app.scene_view.spec().snapshot ? app.scene_view.drawing().caption : std::nullopt);
  draw_hint(app.editor, app.pointer, app.mode, column);
  draw_cautions(app.editor, app.scene_view, app.pointer, app.mode, app.commands, column);
  if (app.scene_view.is_behind() && !app.editor.simulation().playing() && !app.pointer.busy()) {
    const double done = app.scene_view.field().progress();
    column.box("behind", "Working out the field…" + (done > 0 ? fmt::format(" {:.0f}%", 100 * done) : ""));
  }
  int number = 0;
  for (const Notices::Notice& notice : app.notices.current()) {
    column.box(fmt::format("notice {}", number++).c_str(), notice.text,
               notice.level == Notices::Level::problem ? std::optional(kProblem) : std::nullopt);
  }
  if (!app.exports.busy()) return;
  column.box("export", "Exporting…", {}, [&] {
    ImGui::ProgressBar(static_cast<float>(app.exports.progress()), {px(220), 0});
    ImGui::SameLine();
    if (button("Cancel")) app.exports.cancel();
  });
}

}  // namespace efield
