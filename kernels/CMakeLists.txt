efield_library(kernels
  SOURCES
    backend.cpp extended_sources.cpp fast_method.cpp pixel_frame.cpp
    cpu/box_sums.cpp cpu/cpu_backend.cpp cpu/cpu_field.cpp cpu/cpu_stepper.cpp cpu/exact_field.cpp
    cpu/extended_boxes.cpp cpu/extended_field.cpp cpu/field_tiles.cpp cpu/field_tree.cpp cpu/pair_forces.cpp
  PUBLIC efield_platform
  PRIVATE hwy::hwy OpenMP::OpenMP_CXX)

if(EFIELD_HAS_CUDA)
  target_sources(efield_kernels PRIVATE
    cuda/charge_mirror.cpp cuda/cuda_backend.cpp cuda/cuda_field.cpp cuda/cuda_stepper.cpp cuda/runtime.cpp
    cuda/charge_kernels.cu cuda/direct_field.cu cuda/extended_field.cu cuda/fast_field.cu cuda/marker_writer.cu
    cuda/nbody_kernel.cu)
  target_link_libraries(efield_kernels PUBLIC CUDA::cudart_static)
else()
  target_sources(efield_kernels PRIVATE cuda/absent.cpp)
endif()

set_source_files_properties(cpu/exact_field.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
# Without these, no loop with a square root or a choice in it is vectorised.
set_source_files_properties(cpu/extended_field.cpp PROPERTIES COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")
