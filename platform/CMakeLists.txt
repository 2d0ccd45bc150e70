efield_library(platform
  SOURCES desktop.cpp file_lock.cpp files.cpp process.cpp text_encoding.cpp
  PUBLIC fmt::fmt
  PRIVATE Iconv::Iconv)
