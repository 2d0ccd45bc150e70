#include <glm/common.hpp>

#include "scene/defaults.hpp"
#include "ui/panels/panels.hpp"

namespace efield {
namespace {

/// Walls that enclose the charges, and span at least 70% of the view's height each way.
Walls walls_around(const World& world, const View& view) {
  const Bounds box = bounds_of(world);
  const glm::dvec2 centre = box.extent() == 0 && world.charges.empty() ? view.centre : box.centre();
  const glm::dvec2 half = glm::max(0.6 * glm::dvec2(box.size()), 0.35 * view.height);
  return {centre - half, centre + half};
}

void draw_wall_fields(Editor& editor, Form& form, Motion& motion, const World& world) {
  if (bool has_walls = motion.walls.has_value(); checkbox("Walls", &has_walls)) {
    motion.walls = has_walls ? std::optional(walls_around(world, editor.view())) : std::nullopt;
  }
  tooltip("A box that the charges inside it bounce in.");
  if (!motion.walls) return;
  Walls walls = *motion.walls;
  const auto field = [&](const char* label, double& value) {
    value = form.quantity(label, value, {Dimension::length}, "Where this wall stands.", form.pixel_size)
                .value_or(value);
  };
  field("Left", walls.low.x);
  field("Right", walls.high.x);
  field("Bottom", walls.low.y);
  field("Top", walls.high.y);
  if (walls.low.x < walls.high.x && walls.low.y < walls.high.y) {
    motion.walls = walls;
  } else {
    form.notices().warn("The walls must not meet or cross.");
  }
}

void draw_uniform_rows(Editor& editor, Form& form) {
  if (!editor.concealed().shows_value(kUniformFields)) return muted_text("The uniform fields are masked.");
  const Uniform before = editor.snapshot()->world.uniform;
  Uniform uniform = before;
  const auto field = [&](const char* label, double& value, Dimension dimension, std::string_view help) {
    value = form.quantity(label, value, {dimension}, help).value_or(value);
  };
  field("Uniform Ex", uniform.field.x, Dimension::field,
        "An applied electric field to the right, such as 2 kV/m.");
  field("Uniform Ey", uniform.field.y, Dimension::field,
        "An applied electric field upwards, such as 2 kV/m.");
  field("Uniform Bz", uniform.bz, Dimension::magnetic_field,
        "A magnetic field out of the screen, such as 1 mT.");
  field("Gravity", uniform.gravity, Dimension::acceleration, "Downwards. On Earth it is 9.81 m/s².");
  if (uniform != before) editor.edit("Set uniform fields", [&](World& world) { world.uniform = uniform; });
}

void draw_constant(Editor& editor, Form& form, const char* label, double Constants::* member,
                   Dimension dimension, std::string_view help) {
  if (const auto value =
          form.quantity(label, editor.snapshot()->world.constants.*member, {dimension, Sign::positive}, help))
    editor.edit("Set constants", [&](World& world) { world.constants.*member = *value; });
}

void draw_law_rows(Editor& editor, Form& form, CommandQueue& commands) {
  const std::array<std::string, 2> laws{"Point charges, 1/r²", "Line charges, 1/r"};
  if (const auto law = choice_row(
          "Law", laws, static_cast<std::size_t>(editor.snapshot()->world.constants.law),
          "Point charges are balls in 3D, seen in one plane. Line charges are endless rods, seen end on.")) {
    commands.defer([&editor, &notices = form.notices(), picked = static_cast<ForceLaw>(*law)] {
      switch_law(editor, notices, picked);
    });
  }
  draw_constant(editor, form, "Medium ε/ε₀", &Constants::permittivity, Dimension::none,
                "The relative permittivity of the medium, which divides k. Water has 80.");
}

void draw_motion_rows(Editor& editor, Form& form) {
  const SnapshotPtr snapshot = editor.snapshot();
  Motion motion = snapshot->world.motion;
  motion.damping = form.quantity("Damping", motion.damping, {Dimension::rate, Sign::non_negative},
                                 "A drag that slows every charge at this rate, such as 2 /s.",
                                 0.01 / editor.playback().speed())
                       .value_or(motion.damping);
  draw_wall_fields(editor, form, motion, snapshot->world);
  if (motion != snapshot->world.motion)
    editor.edit("Set motion", [&](World& world) { world.motion = motion; });
}

void draw_title_rows(Editor& editor, Form& form) {
  const Markup& markup = editor.document().markup;
  if (const auto title = form.text("Title", markup.title, "Shown in the picture's corner."))
    editor.edit_markup("Set title", [&](Markup& edited) { edited.title = *title; });
}

}  // namespace

void switch_law(Editor& editor, Notices& notices, ForceLaw law) {
  editor.edit("Switch the law", [&](World& world) {
    world.constants.law = law;
    for (Body body : law == ForceLaw::line ? world.bodies : Bodies())
      body.shape.flatten(), world.replace_body(body);
  });
  notices.inform(law == ForceLaw::line
                     ? "Charges are now rods along z, and bodies endless. The numbers stay, and C becomes "
                       "C/m, kg becomes kg/m."
                     : "Charges are now points. The numbers stay, and C/m becomes C, kg/m becomes kg.");
}

void draw_scene_tab(Editor& editor, Form& form, ActionWidgets& actions, CommandQueue& commands) {
  draw_title_rows(editor, form);
  draw_uniform_rows(editor, form);
  draw_law_rows(editor, form, commands);
  draw_motion_rows(editor, form);
  section("All charges", [&] { draw_charge_list(editor, actions); });
}

void draw_model_rows(Editor& editor, Form& form) {
  bold_text("Model");
  draw_constant(editor, form, "k", &Constants::k, Dimension::coulomb_constant, "Coulomb's constant.");
  if (editor.snapshot()->world.constants.k != kCoulombConstant && button("Use nature's k"))
    editor.edit("Set constants", [](World& world) { world.constants.k = kCoulombConstant; });
  draw_constant(editor, form, "Charge radius", &Constants::radius, Dimension::length,
                "Every charge is a uniform ball, or rod, of this radius. Outside it, the law is exact.");
  constexpr Measure kSpan{Dimension::time, Sign::positive};
  form.optional_quantity(
      "Playback", editor.display().playback_speed,
      format_quantity(editor.playback().speed(), Dimension::time) + " a second", kSpan,
      "The simulated time that passes in each real second. It does not change the physics.");
  const double planned = editor.playback().planned_step();
  std::optional<double> step = editor.snapshot()->world.motion.time_step;
  if (form.optional_quantity("Time step", step,
                             planned == 0 ? "adaptive" : format_quantity(planned, Dimension::time), kSpan,
                             "A fixed step for the leapfrog method. Too long a step spoils the energy."))
    editor.edit("Set motion", [&](World& world) { world.motion.time_step = step; });
}

}  // namespace efield
