#include "figure/draw/theme.hpp"

namespace efield {
namespace {

constexpr Colour kWhite = rgb(0xffffff);
constexpr Colour kBlack = rgb(0x000000);

Theme dark_theme() {
  return {.background = rgb(0x0e1118),
          .backdrop = rgb(0x0b0d13).faded(0.86),
          .ink = rgb(0xf2f4f8),
          .muted = rgb(0xaab2c0),
          .line = kWhite.faded(0.78),
          .contour = rgb(0xb5ead7).faded(0.72),
          .force = rgb(0x8cf0a8),
          .instrument = rgb(0xffdd57),
          .positive = rgb(0xdc3a2f),
          .negative = rgb(0x1f6fe0),
          .neutral = rgb(0x737b8a),
          .metal = rgb(0x3a404d),
          .metal_edge = rgb(0xd5dae3),
          .wire = rgb(0xf0a35a),
          .dielectric = rgb(0x7fe0d0),
          .positive_ink = kWhite,
          .negative_ink = kWhite,
          .series = {rgb(0xffb454), rgb(0x66c2ff), rgb(0xf2f4f8)},
          .potential = make_colour_map({{0.82, 0.09, 215},
                                        {0.67, 0.13, 238},
                                        {0.51, 0.14, 255},
                                        {0.35, 0.10, 264},
                                        {0.18, 0.012, 285},
                                        {0.35, 0.10, 14},
                                        {0.51, 0.16, 26},
                                        {0.67, 0.16, 44},
                                        {0.82, 0.12, 70}}),
          .strength = make_colour_map({{0.13, 0.025, 275},
                                       {0.26, 0.085, 283},
                                       {0.39, 0.135, 308},
                                       {0.52, 0.165, 350},
                                       {0.65, 0.17, 25},
                                       {0.78, 0.145, 62},
                                       {0.91, 0.11, 95}}),
          .red_strength = make_colour_map(
              {{0.03, 0.01, 28}, {0.22, 0.085, 28}, {0.41, 0.16, 28}, {0.60, 0.225, 29}, {0.79, 0.12, 42}})};
}

Theme light_theme() {
  return {
      .background = rgb(0xfbfbfa),
      .backdrop = kWhite.faded(0.9),
      .ink = rgb(0x14171f),
      .muted = rgb(0x4b5363),
      .line = rgb(0x14171f).faded(0.88),
      .contour = rgb(0x0b6152).faded(0.85),
      .force = rgb(0x00702f),
      .instrument = rgb(0x5b21b6),
      .positive = rgb(0xc62820),
      .negative = rgb(0x155bc7),
      .neutral = rgb(0x666d7a),
      .metal = rgb(0xd3d7de),
      .metal_edge = rgb(0x333a47),
      .wire = rgb(0xa8560a),
      .dielectric = rgb(0x0a7d6e),
      .positive_ink = kWhite,
      .negative_ink = kWhite,
      .series = {rgb(0xc25400), rgb(0x155bc7), rgb(0x14171f)},
      .potential = make_colour_map({{0.62, 0.15, 255},
                                    {0.71, 0.125, 250},
                                    {0.80, 0.09, 245},
                                    {0.895, 0.048, 240},
                                    {0.985, 0.002, 90},
                                    {0.895, 0.052, 50},
                                    {0.80, 0.105, 42},
                                    {0.71, 0.15, 35},
                                    {0.62, 0.185, 28}}),
      .strength = make_colour_map(
          {{0.99, 0.008, 100}, {0.91, 0.075, 92}, {0.82, 0.115, 62}, {0.72, 0.145, 25}, {0.61, 0.16, 345}}),
      .red_strength =
          make_colour_map({{0.99, 0.003, 28}, {0.87, 0.06, 28}, {0.74, 0.14, 28}, {0.60, 0.215, 28}})};
}

Theme print_theme() {
  const ColourMap strength = make_colour_map({{1, 0, 0}, {0.83, 0, 0}, {0.6, 0, 0}});
  return {.background = kWhite,
          .backdrop = kWhite,
          .ink = kBlack,
          .muted = rgb(0x404040),
          .line = kBlack,
          .contour = rgb(0x404040),
          .force = kBlack,
          .instrument = kBlack,
          .positive = kWhite,
          .negative = kBlack,
          .neutral = rgb(0xbbbbbb),
          .metal = rgb(0xd8d8d8),
          .metal_edge = kBlack,
          .wire = kBlack,
          .dielectric = rgb(0x505050),
          .positive_ink = kBlack,
          .negative_ink = kWhite,
          .series = {kBlack, rgb(0x808080), kBlack},
          .potential = make_colour_map({{0.6, 0, 0}, {0.79, 0, 0}, {0.925, 0, 0}, {0.975, 0, 0}, {1, 0, 0}}),
          .strength = strength,
          .red_strength = strength};
}

}  // namespace

const Theme& theme_of(ThemeKind kind) {
  static const std::array kThemes{dark_theme(), light_theme(), print_theme()};
  return kThemes[static_cast<std::size_t>(kind)];
}

}  // namespace efield
