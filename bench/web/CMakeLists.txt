# The dragged frame, for Node.js, which has Chromium's engine.
add_executable(efield_web_bench EXCLUDE_FROM_ALL main.cpp ../drag_bench.cpp)
target_link_libraries(efield_web_bench PRIVATE efield_figure embind)
target_link_options(efield_web_bench PRIVATE -Wno-version-check)
