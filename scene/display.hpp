// Display settings. They are saved with the scene, but do not affect the physics and are not covered by undo.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "scene/descriptor_table.hpp"

namespace efield {

/// In the order of the View menu and the panel.
enum class Layer {
  strength,
  potential,
  energy,
  texture,
  lines,
  contours,
  arrows,
  grid,
  charges,
  images,
  forces,
  trails,
  legend,
  count
};

struct LayerType {
  Layer kind;
  std::string_view key;  ///< In a scene file, and for --layers.
  char shortcut;         ///< Zero for none.
  const char* label;
  const char* help;
};

inline constexpr auto kLayerTypes = std::to_array<LayerType>({
    {Layer::strength, "strength", '1', "Field strength", "Colours each point by |E|."},
    {Layer::potential, "potential", '2', "Potential", "Colours each point by V."},
    {Layer::energy, "energy", 0, "Energy density", "Colours each point by ½εE², the energy in the field."},
    {Layer::texture, "texture", '3', "Grass seeds", "A texture that runs along the field."},
    {Layer::lines, "lines", '4', "Field lines", "Their number on a charge is in proportion to q."},
    {Layer::contours, "contours", '5', "Equipotentials", "Curves of equal V, in equal steps."},
    {Layer::arrows, "arrows", '6', "Arrows",
     "The field's direction on a grid. Longer arrows are stronger, on a logarithmic scale."},
    {Layer::grid, "grid", '7', "Grid", "Axes, and a grid in real lengths."},
    {Layer::charges, "charges", '8', "Charges", "The charges and bodies, and their labels."},
    {Layer::images, "images", 0, "Image charges",
     "The imaginary charges that have the same field as what is induced on a metal plane or ball."},
    {Layer::forces, "forces", '9', "Forces",
     "The force on each charge. Select one to see what each of the others adds to it."},
    {Layer::trails, "trails", '0', "Trails", "Where moving charges have been."},
    {Layer::legend, "legend", 'L', "Legend", "The title, colour bar and scale."},
});
static_assert(is_complete(kLayerTypes));
inline constexpr auto kLayerNames = keys_of(kLayerTypes);

enum class ThemeKind { dark, light, print };
inline constexpr std::array<std::string_view, 3> kThemeNames{"dark", "light", "print"};

/// The colours of the strength layer.
enum class Palette { standard, red };
inline constexpr std::array<std::string_view, 2> kPaletteNames{"standard", "red"};

/// The vector that lines, arrows and the strength layer show: E, D or P.
enum class FieldQuantity { electric, displacement, polarisation };
inline constexpr std::array<std::string_view, 3> kQuantityNames{"E", "D", "P"};

/// The enumerator with that name in a table of names.
template <class Enum>
std::optional<Enum> named(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

/// The layers that colour every pixel, of which only one can show.
inline constexpr std::array kColourLayers{Layer::strength, Layer::potential, Layer::energy};

/// The layers that show the field.
inline constexpr std::array kFieldLayers{Layer::strength, Layer::potential, Layer::energy, Layer::texture,
                                         Layer::lines,    Layer::contours,  Layer::arrows};

class LayerSet {
 public:
  LayerSet() = default;
  LayerSet(std::initializer_list<Layer> layers) {
    for (const Layer layer : layers) set(layer, true);
  }

  [[nodiscard]] bool has(Layer layer) const { return (bits_ & bit(layer)) != 0; }

  [[nodiscard]] bool shows_field() const {
    return std::ranges::any_of(kFieldLayers, [&](Layer layer) { return has(layer); });
  }
  /// Turning on one of kColourLayers turns the others off.
  void set(Layer layer, bool on) {
    if (on && std::ranges::count(kColourLayers, layer) > 0) {
      for (const Layer other : kColourLayers) bits_ &= ~bit(other);
    }
    bits_ = on ? bits_ | bit(layer) : bits_ & ~bit(layer);
  }

  bool operator==(const LayerSet&) const = default;

 private:
  static unsigned bit(Layer layer) { return 1U << static_cast<unsigned>(layer); }
  unsigned bits_ = 0;
};

inline constexpr int kMaxLineCount = 1000;

struct Display {
  LayerSet layers{Layer::potential, Layer::lines, Layer::charges, Layer::legend};
  ThemeKind theme = ThemeKind::dark;
  Palette palette = Palette::standard;
  bool snap = false;
  std::optional<double> potential_range;  ///< The colour bar's limit in volts. Automatic if unset.
  std::optional<double> field_range;
  std::optional<double> contour_step;
  std::optional<int> line_count;         ///< Field lines on the largest |q|. Automatic if unset.
  std::optional<double> playback_speed;  ///< Simulated seconds per real second. Automatic if unset.
  /// The length along z that gives capacitances in farads under the line law. One metre if unset.
  std::optional<double> depth;
  FieldQuantity quantity = FieldQuantity::electric;
  /// Whether the picture's field includes that of the charges that are free to move.
  bool own_field = true;

  bool operator==(const Display&) const = default;
};

}  // namespace efield
