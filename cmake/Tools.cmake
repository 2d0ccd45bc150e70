# Tools that shorten the build. Neither is required.
find_program(EFIELD_CCACHE ccache)
if(EFIELD_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With paths taken relative to the checkout, the presets share one cache. Depend mode spares a
  # second run of the preprocessor.
  set(CMAKE_CXX_COMPILER_LAUNCHER
    ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_DEPEND=1 ${EFIELD_CCACHE})
  set(CMAKE_CUDA_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

include(CheckLinkerFlag)
if(NOT CMAKE_CROSSCOMPILING)
  check_linker_flag(CXX -fuse-ld=mold EFIELD_HAS_MOLD)
endif()
if(EFIELD_HAS_MOLD)
  add_link_options(-fuse-ld=mold)
endif()
