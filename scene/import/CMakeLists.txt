target_sources(efield_scene PRIVATE
  atom_words.cpp csv_doubts.cpp csv_export.cpp csv_header.cpp csv_reader.cpp csv_rows.cpp decimal_marks.cpp open_scene.cpp
  pqr_reader.cpp xyz_reader.cpp)
