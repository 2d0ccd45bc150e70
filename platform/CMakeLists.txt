efield_layer(platform PUBLIC fmt::fmt Threads::Threads PRIVATE OpenMP::OpenMP_CXX)
target_include_directories(efield_platform SYSTEM PRIVATE ${EFIELD_UTFCPP_HEADERS})
if(EFIELD_SYSTEM STREQUAL posix)
  target_link_libraries(efield_platform PRIVATE Fontconfig::Fontconfig Iconv::Iconv ${CMAKE_DL_LIBS})
elseif(EFIELD_SYSTEM STREQUAL windows)
  target_link_libraries(efield_platform PRIVATE dwrite ole32 shell32 uuid)
endif()
if(MINGW) # see windows/condition_variables.cpp
  foreach(function broadcast destroy init signal timedwait wait)
    target_link_options(efield_platform INTERFACE
      LINKER:--wrap=pthread_cond_${function},--undefined=__wrap_pthread_cond_${function})
  endforeach()
  target_link_libraries(efield_platform PRIVATE synchronization)
endif()
