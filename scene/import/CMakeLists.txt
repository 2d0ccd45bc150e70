target_sources(efield_scene PRIVATE open_scene.cpp)
