// The saved document. Everything is SI, in double, and cheap to copy.
#pragma once

#include <cstdint>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <numbers>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "kernels/force_law.hpp"
#include "scene/body.hpp"
#include "scene/constants.hpp"
#include "scene/display.hpp"
#include "scene/instrument.hpp"
#include "scene/lesson/lesson.hpp"
#include "scene/shared_vector.hpp"
#include "scene/view.hpp"

namespace efield {

/// Names a charge across edits and motion. Not saved.
using ChargeId = std::uint32_t;

inline constexpr std::size_t kMaxCharges = 4'000'000;

/// What is written beside a charge.
enum class Shows : std::uint8_t {
  label,  ///< The label as it was typed or, without one, the value.
  name,   ///< The label, typeset.
  value,
  both,
};
inline constexpr std::array<std::string_view, 4> kShowsNames{"label", "name", "value", "both"};

struct Charge {
  ChargeId id = 0;
  bool fixed = false;
  bool test = false;   ///< Feels the field and adds nothing to it.
  bool pivot = false;  ///< Just a point to hang links from: pinned, and with no charge.
  Shows shows = Shows::label;
  glm::dvec3 position{0};
  glm::dvec3 velocity{0};
  double q = 0;
  double mass = 1e-3;
  std::string label;
  double atom_radius =
      0;  ///< Of an atom of a molecule, for drawing it in space. It does not affect the field.

  /// The charge as a source of field.
  [[nodiscard]] double source_q() const { return test ? 0 : q; }
  /// The law whose units it is shown in. A test charge is a particle even among line charges.
  [[nodiscard]] ForceLaw units_under(ForceLaw law) const { return test ? ForceLaw::point : law; }
  bool operator==(const Charge&) const = default;
};

inline constexpr std::array<std::string_view, 2> kLawNames{"point", "line"};

struct Constants {
  double k = kCoulombConstant;
  double permittivity = 1;
  double radius = 0.01;  ///< Every charge is a uniform ball, or rod, of this radius.
  ForceLaw law = ForceLaw::point;

  /// A source's strength is k times its total charge: the free charge, and the bound charge that the medium
  /// gathers around it. Files, the panel and results give the free charge.
  [[nodiscard]] double strength_of(double free_charge) const { return coupling() * free_charge; }
  [[nodiscard]] double free_charge_of(double strength) const { return strength / coupling(); }
  /// The strength of one coulomb.
  [[nodiscard]] double coupling() const { return k / permittivity; }
  /// The size of E, D or P for an E of 1 V/m, in a medium of this permittivity relative to the vacuum.
  [[nodiscard]] double per_unit_field(FieldQuantity quantity, double relative) const {
    if (quantity == FieldQuantity::electric) return 1;
    return (quantity == FieldQuantity::displacement ? relative : std::abs(relative - 1)) /
           (4 * std::numbers::pi * k);
  }
  /// Sets the z of a position or an offset to zero under the line law, which ignores it.
  [[nodiscard]] glm::dvec3 project_for_law(glm::dvec3 v) const {
    return {v.x, v.y, law == ForceLaw::line ? 0 : v.z};
  }
  bool operator==(const Constants&) const = default;
};

/// A box that the charges inside it bounce in. It is open along z.
struct Walls {
  glm::dvec2 low{0}, high{0};

  bool operator==(const Walls&) const = default;
};

struct Motion {
  double damping = 0;
  std::optional<Walls> walls;
  std::optional<double> time_step;  ///< If unset, the step is chosen automatically.

  bool operator==(const Motion&) const = default;
};

/// Fields that are the same everywhere.
struct Uniform {
  glm::dvec2 field{0};  ///< Its potential is zero at the origin.
  double bz = 0;
  double gravity = 0;  ///< Towards -y.

  bool operator==(const Uniform&) const = default;
};

inline constexpr std::size_t kMaxLinks = 1000;

/// A massless, rigid bar that keeps two charges as far apart as they start.
struct Link {
  ChargeId from = 0, to = 0;

  [[nodiscard]] bool joins(ChargeId a, ChargeId b) const {
    return std::minmax(from, to) == std::minmax(a, b);
  }

  bool operator==(const Link&) const = default;
};

inline constexpr std::size_t kMaxWires = 1000;

/// Keeps two conductors at one potential. It holds no charge and makes no field.
struct Wire {
  BodyId from = 0, to = 0;

  [[nodiscard]] bool joins(BodyId a, BodyId b) const { return std::minmax(from, to) == std::minmax(a, b); }
  [[nodiscard]] bool ends_on(BodyId id) const { return from == id || to == id; }
};

/// For each wire, the indices of its conductors among the bodies.
using WireEnds = std::vector<std::pair<std::size_t, std::size_t>>;

using Bodies = SharedVector<Body>;

/// The physical system: all that motion depends on.
struct World {
  Constants constants;
  Motion motion;
  SharedVector<Charge> charges;  ///< In rising order of id.
  Bodies bodies;                 ///< In the order of kBodyLists: charged ones, dielectrics, conductors.
  std::vector<Link> links;
  Uniform uniform;
  std::vector<Wire> wires;
  Bodies regions;  ///< Kept apart from the other bodies, since they hold no charge.

  /// Appends the charge under a new id, which it returns.
  ChargeId add(Charge charge);
  /// add_body() takes regions too, and returns the new id. These functions throw InputError if the scene is
  /// full, or if both ends are the same.
  BodyId add_body(Body body);
  void add_link(Link link);
  void add_wire(Wire wire);
  /// Also removes the links to those charges.
  void remove_charges(std::span<const ChargeId> sorted_ids);
  /// Also removes its wires.
  void remove_body(BodyId id);
  [[nodiscard]] bool has_dielectrics() const { return std::ranges::any_of(bodies, &Body::is_dielectric); }
  [[nodiscard]] bool is_molecule() const { return !charges.empty() && charges[0].atom_radius > 0; }
  [[nodiscard]] bool has_objects() const { return !charges.empty() || !bodies.empty() || !regions.empty(); }
  /// Whether there is nothing to see.
  [[nodiscard]] bool empty() const { return !has_objects() && uniform == Uniform{}; }
  [[nodiscard]] std::optional<std::size_t> index_of(ChargeId id) const;
  [[nodiscard]] const Charge* find(ChargeId id) const;
  [[nodiscard]] std::optional<std::size_t> index_of_body(BodyId id) const;
  /// The body or the region with this id, or null.
  [[nodiscard]] const Body* find_body(BodyId id) const;
  /// The same for changing it, which must leave it in its list. It must exist.
  Body& edit_body(BodyId id);
  /// Replaces the body that has the same id and role.
  void replace_body(const Body& changed);
  [[nodiscard]] WireEnds wire_ends() const;

  bool operator==(const World& other) const {
    return constants == other.constants && motion == other.motion && charges == other.charges &&
           bodies == other.bodies && links == other.links && uniform == other.uniform &&
           wire_ends() == other.wire_ends() && regions == other.regions;
  }

 private:
  ChargeId last_id_ = 0;
  BodyId last_body_id_ = 0;
};

struct Scene {
  std::string title;
  std::string notes;
  World world;
  View view;
  Display display;
  Instruments instruments;
  Lesson lesson;

  bool operator==(const Scene&) const = default;
};

/// The scene with one of its steps in the place of its overview.
inline Scene at_step(Scene scene, const LessonStep& step) {
  scene.display.layers = step.layers, scene.display.quantity = step.quantity;
  scene.lesson.concealed = step.concealed, scene.view = step.view;
  return scene;
}

/// Changes the scene's view to another mode. The default layers would hide a molecule in space behind the
/// slice, so there it gets surfaces instead.
inline void change_view_mode(ViewMode mode, const World& world, View& view, Display& display) {
  const LayerSet for_molecules{Layer::contours, Layer::lines, Layer::charges, Layer::legend};
  if (world.is_molecule() && mode != view.camera.mode) {
    if (mode == ViewMode::space && display.layers == Display().layers) display.layers = for_molecules;
    if (mode != ViewMode::space && display.layers == for_molecules) display.layers = Display().layers;
  }
  view.set_mode(mode);
}

}  // namespace efield
