# What is compiled into the program, or carried beside it, brings its licence notice along.

# Appends the files, as the notice of the library NAME, to the text in VARIABLE.
function(efield_append_notice variable name)
  string(APPEND ${variable} "\n\n==== The program contains parts of ${name} ====\n")
  foreach(path IN LISTS ARGN)
    file(READ ${path} notice)
    string(APPEND ${variable} "\n${notice}")
  endforeach()
  set(${variable} "${${variable}}" PARENT_SCOPE)
endfunction()

# Likewise for those of these Debian packages that are installed.
function(efield_append_package_notices variable)
  foreach(package IN LISTS ARGN)
    if(EXISTS /usr/share/doc/${package}/copyright)
      efield_append_notice(${variable} ${package} /usr/share/doc/${package}/copyright)
    endif()
  endforeach()
  set(${variable} "${${variable}}" PARENT_SCOPE)
endfunction()

# Debian's notices refer to the longer licences by their paths. This appends them, for other systems.
function(efield_append_common_licences variable)
  string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" paths "${${variable}}")
  list(REMOVE_DUPLICATES paths)
  foreach(path IN LISTS paths)
    if(EXISTS ${path})
      file(READ ${path} licence)
      string(APPEND ${variable} "\n\n==== ${path} ====\n\n${licence}")
    endif()
  endforeach()
  set(${variable} "${${variable}}" PARENT_SCOPE)
endfunction()

# The font, and the libraries that every platform compiles in from this system's headers.
set(EFIELD_PORTABLE_PACKAGES fonts-dejavu-core libcli11-dev libeigen3-dev libfast-float-dev libfmt-dev libglm-dev
  libutfcpp-dev nlohmann-json3-dev)
