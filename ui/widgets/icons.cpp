#include "ui/widgets/icons.hpp"

#include <algorithm>
#include <stdexcept>

namespace efield {
namespace {

using P = const IconPen&;

void ball_icon(P p) { p.circle({0, 0}, 9); }
void shell_icon(P p) { p.arc({0, 0}, {9.5, 9.5}, 0, 360), p.arc({0, 0}, {6, 6}, 0, 360); }
void disc_icon(P p) { p.ellipse({0, 0}, {11, 4}); }
void plate_icon(P p) { p.polygon({{-6, -4}, {12, -4}, {6, 4}, {-12, 4}}); }
void slab_icon(P p) { p.box({-11, -4.5}, {11, 4.5}); }
void axes_icon(P p) { p.line({{-10, -9}, {-10, 9}, {11, 9}}, 1); }

void cylinder_icon(P p) {
  p.ellipse({-7, 0}, {3, 6.5}), p.arc({7, 0}, {3, 6.5}, -90, 90);
  for (const double y : {-6.5, 6.5}) p.line({{-7, y}, {7, y}});
}

void field_dots(P p) {
  for (const Point at : {Point(-4, -4), {4, -4}, {-4, 4}, {4, 4}}) p.dot(at, 1.4);
}

constexpr auto kIcons = std::to_array<Icon>({
    {"rod", "Rod", [](P p) { p.polygon({{-10, 5}, {8, -8}, {10, -5}, {-8, 8}}); }},
    {"ring", "Ring", [](P p) { p.arc({0, 0}, {9, 9}, 0, 360, 2.6); }},
    {"charged_ball", "Ball", ball_icon},
    {"charged_shell", "Shell", shell_icon},
    {"charged_disc", "Disc", disc_icon},
    {"charged_plate", "Plate", plate_icon},
    {"charged_cylinder", "Cylinder", cylinder_icon},
    {"charged_slab", "Slab", slab_icon},
    {"charged_plane", "Sheet", [](P p) { p.box({-12, -1.2}, {12, 1.2}), p.arrow({0, -2}, {0, -10}), p.arrow({0, 2}, {0, 10}); }},
    {"ball", "Ball", ball_icon},
    {"hollow_ball", "Hollow", shell_icon},
    {"plate", "Plate", plate_icon},
    {"box", "Box", [](P p) { p.box({-8, -8}, {8, 8}); }},
    {"disc", "Disc", disc_icon},
    {"cylinder", "Cylinder", cylinder_icon},
    {"needle", "Needle", [](P p) { p.polygon({{0, -10}, {2.5, 0}, {2.5, 10}, {-2.5, 10}, {-2.5, 0}}); }},
    {"bowl", "Bowl", [](P p) { p.arc({0, -3}, {10, 10}, 0, 180), p.ellipse({0, -3}, {10, 3}); }},
    {"torus", "Ring", [](P p) { p.ellipse({0, 0}, {11, 6.5}), p.arc({0, -0.5}, {5, 2}, 0, 360); }},
    {"plane", "Ground", [](P p) { p.line({{0, -9}, {0, 0}}), p.line({{-11, 0}, {11, 0}}, 2), p.line({{-7, 4}, {7, 4}}), p.line({{-3, 8}, {3, 8}}); }},
    {"slab", "Slab", slab_icon},
    {"dielectric_ball", "Ball", ball_icon},
    {"dielectric_cylinder", "Cylinder", cylinder_icon},
    {"region", "Box", [](P p) { p.box({-9, -9}, {9, 9}), field_dots(p); }},
    {"round_region", "Round", [](P p) { p.circle({0, 0}, 10), field_dots(p); }},
    {"probe", "Probe", [](P p) { p.circle({-4, 3}, 5), p.dot({-4, 3}, 1.4), p.arrow({0, 0}, {11, -8}); }},
    {"voltmeter", "Voltage", [](P p) { p.circle({0, 0}, 10), p.line({{-4, -4}, {0, 5}, {4, -4}}); }},
    {"ruler", "Ruler", [](P p) { p.box({-11, -4}, {11, 4}), p.line({{-5.5, -4}, {-5.5, 0}}), p.line({{0, -4}, {0, 1}}), p.line({{5.5, -4}, {5.5, 0}}); }},
    {"gate", "Gate", [](P p) { p.dashes({2, -10}, {2, 10}), p.dot({-9, 0}, 2.6), p.arrow({-9, 0}, {11, 0}); }},
    {"free_body", "Free body", [](P p) { p.dot({0, 0}, 3), p.arrow({0, 0}, {0, 11}), p.arrow({0, 0}, {12, 0}), p.arrow({0, 0}, {-9, -9}); }},
    {"link_reading", "Link", [](P p) { p.dashes({-5, -10}, {-5, 10}), p.line({{-5, -10}, {6, 6}}), p.dot({6, 6}, 3.2), p.arc({-5, -10}, {11, 11}, 55, 90); }},
    {"line_plot", "Line plot", [](P p) { axes_icon(p), p.arc({9, -9}, {15, 14}, 90, 180); }},
    {"energy_plot", "Energy", [](P p) { axes_icon(p), p.line({{-7, -6}, {-2, -4}, {3, 3}, {10, 5}}), p.line({{-7, 5}, {-2, 3}, {3, -4}, {10, -6}}); }},
    {"field_line", "Field line", [](P p) { p.arc({0, 7}, {10, 12}, 180, 360), p.arrow({-2, -5}, {4, -5}), p.dot({-10, 7}), p.dot({10, 7}); }},
    {"equipotential", "Equal V", [](P p) { p.dot({0, 0}), p.arc({0, 0}, {5.5, 5.5}, 0, 360), p.arc({0, 0}, {10, 10}, 0, 360); }},
    {"gauss_sphere", "Sphere", [](P p) { p.circle({0, 0}, 10), p.arc({0, 0}, {10, 3.5}, 0, 180); }},
    {"gauss_box", "Box", [](P p) { p.box({-9, -5}, {5, 9}), p.line({{-9, -5}, {-4, -9}, {10, -9}, {10, 5}, {5, 9}}), p.line({{5, -5}, {10, -9}}); }},
    {"gauss_cylinder", "Cylinder", cylinder_icon},
    {"gauss_pillbox", "Pillbox", [](P p) { p.ellipse({0, -3}, {11, 3.5}), p.arc({0, 3}, {11, 3.5}, 0, 180), p.line({{-11, -3}, {-11, 3}}), p.line({{11, -3}, {11, 3}}); }},
    {"gauss_outline", "Free", [](P p) { p.polygon({{-10, -2}, {-6, -9}, {0, -5}, {7, -9}, {11, -1}, {6, 8}, {0, 5}, {-7, 8}}); }},
    {"open_surface", "Open", [](P p) { p.ellipse({-3, 0}, {4, 10}), p.arrow({-3, 0}, {11, 0}); }},
    {"text", "Text", [](P p) { p.text({0, -1}, "q₁"); }},
    {"arrow", "Arrow", [](P p) { p.arrow({-8, 8}, {9, -8}); }},
    {"dimension", "Length", [](P p) { p.line({{-11, -6}, {-11, 6}}), p.line({{11, -6}, {11, 6}}), p.arrow({0, 0}, {-10, 0}), p.arrow({0, 0}, {10, 0}); }},
    {"angle", "Angle", [](P p) { p.line({{7, -9}, {-9, 8}, {11, 8}}), p.arc({-9, 8}, {12, 12}, -47, 0); }},
    {"target", "Target", [](P p) { p.circle({0, 0}, 10), p.dot({0, 0}, 4); }},
    {"barrier", "Barrier", [](P p) { p.line({{3, -10}, {3, 10}}, 4), p.arrow({-11, 0}, {0, 0}); }},
    {"tab_build", "Build", [](P p) { p.circle({-4, -3}, 6), p.box({0, 0}, {10, 9}); }},
    {"tab_measure", "Measure", [](P p) { p.arc({0, 6}, {11, 12}, 180, 360), p.line({{0, 6}, {5, -2}}), p.dot({0, 6}); }},
    {"tab_show", "Show", [](P p) { p.arc({0, 5}, {12, 12}, 205, 335), p.arc({0, -5}, {12, 12}, 25, 155), p.dot({0, 0}, 3); }},
    {"tab_scene", "Scene", [](P p) { p.arrow({-10, -6}, {10, -6}), p.arrow({-10, 0}, {10, 0}), p.arrow({-10, 6}, {10, 6}); }},
    {"tab_teach", "Teach", [](P p) { p.box({-10, -8}, {10, 4}), p.line({{-5, 9}, {0, 4}, {5, 9}}); }},
    {"tab_expert", "Expert", [](P p) { p.line({{-10, -4}, {10, -4}}), p.line({{-10, 5}, {10, 5}}), p.dot({-4, -4}, 3), p.dot({4, 5}, 3); }},
});

}  // namespace

const Icon& icon_for(std::string_view id) {
  const auto icon = std::ranges::find(kIcons, id, &Icon::id);
  if (icon == kIcons.end()) throw std::logic_error("no icon for " + std::string(id));
  return *icon;
}

void draw_captioned(const Icon& icon, ImU32 ink, ImU32 fill) {
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  const Point middle = 0.5 * Point(low.x + high.x, low.y + high.y), up(0, px(6)), down(0, px(13));
  icon.draw(IconPen(middle - up, ink, fill));
  ImGui::PushFont(ui_font(UiFont::small));
  IconPen(middle + down, ImGui::GetColorU32(ImGuiCol_Text)).text({0, 0}, icon.caption);
  ImGui::PopFont();
}

}  // namespace efield
