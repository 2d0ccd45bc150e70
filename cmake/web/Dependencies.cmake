# Emscripten has its own OpenGL and GLEW headers. Highway is used as headers alone, for one instruction set;
# Debian's version has no doubles in WebAssembly.
foreach(target GLEW::GLEW OpenGL::OpenGL hwy::hwy)
  add_library(${target} INTERFACE IMPORTED)
endforeach()
file(CREATE_LINK ${EFIELD_DOWNLOADS}/web-tools/include/hwy ${headers}/hwy SYMBOLIC)
target_include_directories(hwy::hwy INTERFACE ${headers})
target_compile_definitions(hwy::hwy INTERFACE HWY_COMPILE_ONLY_STATIC HWY_HEADER_ONLY)
target_compile_definitions(lib_imgui PRIVATE IMGUI_IMPL_OPENGL_ES3 IMGUI_DISABLE_METRICS_WINDOW)
