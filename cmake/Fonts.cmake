# The font that is embedded in the program. A cross build takes it from this system too.
set(font_folders /usr/share/fonts/truetype/dejavu /usr/share/fonts/dejavu-sans-fonts /usr/share/fonts/TTF
  $ENV{HOME}/.local/share/fonts)
find_file(EFIELD_FONT_REGULAR DejaVuSans.ttf PATHS ${font_folders} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_file(EFIELD_FONT_BOLD DejaVuSans-Bold.ttf PATHS ${font_folders} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
