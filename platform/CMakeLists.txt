efield_library(platform
  SOURCES desktop.cpp files.cpp process.cpp text_encoding.cpp
  PUBLIC fmt::fmt
  PRIVATE Iconv::Iconv)
