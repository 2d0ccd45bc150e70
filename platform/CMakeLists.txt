efield_library(platform
  SOURCES desktop.cpp display_errors.cpp file_lock.cpp files.cpp process.cpp text_encoding.cpp
  PUBLIC fmt::fmt
  PRIVATE Iconv::Iconv X11::X11)
