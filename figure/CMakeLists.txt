efield_library(figure
  SOURCES
    arrow_layer.cpp canvas.cpp charge_layer.cpp charges_in_view.cpp colour.cpp conditions.cpp contour_layer.cpp
    figure.cpp fixture_layer.cpp font.cpp force_layer.cpp grid_layer.cpp instrument_layer.cpp legend.cpp
    line_layer.cpp measurement.cpp motion_layer.cpp plot.cpp plot_data.cpp readouts.cpp scales.cpp survey.cpp
    theme.cpp
  PUBLIC efield_physics
  PRIVATE Freetype::Freetype OpenMP::OpenMP_CXX)
efield_embed(efield_figure font_files ${EFIELD_FONT_REGULAR} ${EFIELD_FONT_BOLD})
