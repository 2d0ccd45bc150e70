// Stands in for the libcuda.so.1 of a driver from before CUDA 12. It has a GPU unless CUDA_VISIBLE_DEVICES is
// empty.
#include <cstdlib>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int cuDriverGetVersion(int* version) {
  *version = 11040;
  return 0;
}

extern "C" int cuInit(unsigned /*flags*/) {
  constexpr int kNoDevice = 100;
  const char* devices = std::getenv("CUDA_VISIBLE_DEVICES");
  return devices != nullptr && *devices == 0 ? kNoDevice : 0;
}
// NOLINTEND(readability-identifier-naming)
