#pragma once

namespace efield {

/// Whether NVIDIA's driver is installed and does not deny having a GPU. It is asked directly, because CUDA's
/// runtime gives up on an old driver before looking for one.
bool nvidia_driver_has_gpu();

}  // namespace efield
