// Stands in for ffmpeg. Its output file gets its arguments, one a line, an empty line, and then its input.
#include <fcntl.h>
#include <io.h>

#include <cstdlib>
#include <fstream>
#include <iostream>

#include "platform/standard_streams.hpp"
#include "platform/windows/win32.hpp"

int main(int argc, char** argv) {
  if (const char* complaint = std::getenv("FAKE_FFMPEG_COMPLAINT")) {
    std::cerr << complaint << '\n';
    return 1;
  }
  const std::vector<std::string> arguments = efield::program_arguments(argc, argv);
  const std::string& target = arguments.back();
  std::ofstream output(efield::to_wide(target.substr(target.find(':') + 1)).c_str(), std::ios::binary);
  for (const std::string& argument : arguments) output << argument << '\n';
  ::_setmode(0, _O_BINARY);
  std::ios::sync_with_stdio(false);
  output << '\n' << std::cin.rdbuf();
  return output.flush() ? 0 : 1;
}
