#include "bench/bench.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): Node.js reports it
int main() { efield::bench::dragged_frames(efield::make_backend(efield::BackendKind::cpu), {}); }
