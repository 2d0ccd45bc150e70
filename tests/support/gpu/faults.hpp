// Real failures of the GPU. They affect only this process's use of it.
#pragma once

#include <memory>

namespace efield::test {

/// Runs a kernel whose assertion fails. CUDA is then lost to the process for good.
void fail_a_launch();

/// Holds all of the GPU's free memory for as long as the result lives.
std::shared_ptr<void> take_all_gpu_memory();

}  // namespace efield::test
