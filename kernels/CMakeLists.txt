if(EFIELD_HAS_CUDA)
  set(unused "cuda/absent")
else()
  set(unused "/cuda/|^cuda/[^a]") # all but cuda/absent.cpp
endif()
# Highway compiles each of these once for every instruction set.
set(vectorised
  field/cpu/box_sums.cpp field/cpu/exact_field.cpp field/cpu/extended_field.cpp field/cpu/field_tiles.cpp
  field/cpu/panel_field.cpp field/cpu/sheet/row_map.cpp multipole/cpu/interactions.cpp nbody/cpu/pair_forces.cpp)
efield_layer(kernels PUBLIC efield_platform PRIVATE hwy::hwy EXCLUDE ${unused} ALONE ${vectorised})
if(EFIELD_HAS_CUDA)
  target_link_libraries(efield_kernels PUBLIC CUDA::cudart_static)
endif()

if(MSVC) # it has none of the options below
  return()
endif()
# Fused multiply-adds would keep the fields of a symmetric pair from cancelling exactly.
set_source_files_properties(field/cpu/exact_field.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
# Without these, no loop with a square root or a choice in it is vectorised.
set_source_files_properties(field/cpu/extended_field.cpp field/cpu/panel_field.cpp PROPERTIES
  COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")
# Its vectors are only passed between functions of one instruction set, which are inlined.
set_source_files_properties(multipole/cpu/interactions.cpp PROPERTIES COMPILE_OPTIONS -Wno-psabi)
