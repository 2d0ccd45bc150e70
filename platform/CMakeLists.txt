efield_layer(platform
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE Fontconfig::Fontconfig Iconv::Iconv OpenMP::OpenMP_CXX)
target_include_directories(efield_platform SYSTEM PRIVATE ${EFIELD_UTFCPP_HEADERS})
