// Without CUDA, the tests that would call these skip.
#include <stdexcept>

#include "tests/support/gpu/faults.hpp"

namespace efield::test {

void fail_a_launch() { throw std::logic_error("this build has no CUDA"); }

std::shared_ptr<void> take_all_gpu_memory() { throw std::logic_error("this build has no CUDA"); }

}  // namespace efield::test
