# Run as a script: writes OUTPUT, a C++ file whose FUNCTION returns the contents of FILES.
set(entries "")
string(REPEAT "...." 256 line) # MSVC limits the length of each piece of a string
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(READ ${path} bytes HEX)
  file(SIZE ${path} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(REGEX REPLACE "(${line})" "\\1\"\n\"" bytes "${bytes}")
  string(APPEND entries "      {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"platform/embedded.hpp\"
namespace efield {
EmbeddedFiles ${FUNCTION}() {
  static constexpr EmbeddedFile kFiles[] = {
${entries}  };
  return kFiles;
}
}  // namespace efield
")
