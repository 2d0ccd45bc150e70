add_executable(efield_bench
  fast_bench.cpp field_bench.cpp frame_bench.cpp main.cpp nbody_bench.cpp plain_cpu.cpp read_bench.cpp
  window_bench.cpp)
target_link_libraries(efield_bench PRIVATE efield_offscreen efield_ui CLI11::CLI11 OpenMP::OpenMP_CXX)
add_dependencies(efield_bench efield)
if(EFIELD_HAS_CUDA)
  target_sources(efield_bench PRIVATE plain_cuda.cu)
  target_compile_definitions(efield_bench PRIVATE EFIELD_HAS_CUDA)
endif()
