#include <cstdint>

#include "tests/fuzz/reader_checks.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  efield::check_reader(EFIELD_FUZZED_READER, {reinterpret_cast<const char*>(data), size});
  return 0;
}
