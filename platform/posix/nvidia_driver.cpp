#include "platform/nvidia_driver.hpp"

#include <dlfcn.h>

namespace efield {

bool nvidia_driver_has_gpu() {
  // The driver starts threads, so it must never be unloaded.
  void* driver = ::dlopen("libcuda.so.1", RTLD_LAZY);
  void* start = driver != nullptr ? ::dlsym(driver, "cuInit") : nullptr;
  if (start == nullptr) return false;
  constexpr int kStubLibrary = 34, kNoDevice = 100;  // values of CUresult
  const int status = reinterpret_cast<int (*)(unsigned)>(start)(0);
  return status != kStubLibrary && status != kNoDevice;
}

}  // namespace efield
