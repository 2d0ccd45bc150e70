efield_layer(figure PUBLIC efield_physics PRIVATE Freetype::Freetype PkgConfig::shaping)
efield_embed(efield_figure font_files ${EFIELD_FONT_REGULAR} ${EFIELD_FONT_BOLD})
