efield_layer(figure PUBLIC efield_physics PRIVATE Freetype::Freetype)
efield_embed(efield_figure font_files ${EFIELD_FONT_REGULAR} ${EFIELD_FONT_BOLD})
