#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "bench/bench.hpp"
#include "platform/errors.hpp"

namespace {

int run(int argc, char** argv) {
  using namespace efield;
  CLI::App app("efield's benchmarks, each beside its baseline");
  std::string peer;
  bool sweep = false;
  app.add_option("--nbody", peer, "NVIDIA's nbody sample, to run for comparison")->check(CLI::ExistingFile);
  app.add_flag("--sweep", sweep, "Also time other CUDA launch shapes");
  CLI11_PARSE(app, argc, argv);

  for (const BackendKind kind : {BackendKind::cpu, BackendKind::cuda}) {
    std::shared_ptr<const Backend> backend;
    try {
      backend = make_backend(kind);
    } catch (const BackendError& error) {
      fmt::print("CUDA is skipped: {}\n", error.what());
      continue;
    }
    bench::field(*backend, sweep);
    bench::nbody(*backend, peer, sweep);
    if (kind == BackendKind::cpu) bench::dragged_frames(*backend);
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "efield_bench: %s\n", error.what());
    return 1;
  }
}
