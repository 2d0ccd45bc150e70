// How a scene is shown. Saved with it, but no part of the physics and not undone.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

namespace efield {

/// In the order of the number keys that toggle them.
enum class Layer {
  strength,
  potential,
  texture,
  lines,
  contours,
  arrows,
  grid,
  charges,
  forces,
  trails,
  legend
};
inline constexpr std::array<std::string_view, 11> kLayerNames{"strength", "potential", "texture", "lines",
                                                              "contours", "arrows",    "grid",    "charges",
                                                              "forces",   "trails",    "legend"};

enum class ThemeKind { dark, light, print };
inline constexpr std::array<std::string_view, 3> kThemeNames{"dark", "light", "print"};

/// The colours of the strength layer.
enum class Palette { standard, red };
inline constexpr std::array<std::string_view, 2> kPaletteNames{"standard", "red"};

/// The enumerator with that name in a table of names.
template <class Enum>
std::optional<Enum> named(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

class LayerSet {
 public:
  LayerSet() = default;
  LayerSet(std::initializer_list<Layer> layers) {
    for (const Layer layer : layers) set(layer, true);
  }

  [[nodiscard]] bool has(Layer layer) const { return (bits_ & bit(layer)) != 0; }

  /// Strength and potential both colour every pixel, so turning one on turns the other off.
  void set(Layer layer, bool on) {
    if (on && (layer == Layer::strength || layer == Layer::potential)) {
      bits_ &= ~(bit(Layer::strength) | bit(Layer::potential));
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
  std::optional<double> potential_range;  ///< The ends of the colour bar. Left out, they suit the scene.
  std::optional<double> field_range;
  std::optional<double> contour_step;
  std::optional<int> line_count;         ///< Lines on the largest |q|. Left out, it suits the scene.
  std::optional<double> playback_speed;  ///< Simulated seconds per second. Left out, it suits the scene.
  std::optional<double>
      depth;  ///< Along z, for capacitances in farads under the line law. Left out, a metre.

  bool operator==(const Display&) const = default;
};

}  // namespace efield
