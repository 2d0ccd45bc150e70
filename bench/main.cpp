#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <CLI/CLI.hpp>

#include "bench/bench.hpp"
#include "platform/errors.hpp"
#include "platform/process.hpp"

namespace {

/// First, because a child's peak includes what its parent held when it started.
void report_memory(std::filesystem::path bench) {
  const auto picture =
      std::filesystem::temp_directory_path() / fmt::format("efield-bench-{}.png", ::getpid());
  const auto result = efield::Process({bench.replace_filename("efield"), "render", "random", "--backend",
                                       "cpu", "-o", picture})
                          .finish();
  std::filesystem::remove(picture);
  if (result.status != 0) throw std::runtime_error(result.output);
  rusage usage{};
  ::getrusage(RUSAGE_CHILDREN, &usage);
  fmt::print("Ten charges drawn at 1920x1080 on the CPU: {} MB resident at most\n",
             usage.ru_maxrss * 1024 / 1'000'000);
}

int run(int argc, char** argv) {
  using namespace efield;
  CLI::App app("efield's benchmarks, each beside its baseline");
  std::string peer;
  bool sweep = false;
  app.add_option("--nbody", peer, "NVIDIA's nbody sample, to run for comparison")->check(CLI::ExistingFile);
  app.add_flag("--sweep", sweep, "Also time other CUDA launch shapes");
  CLI11_PARSE(app, argc, argv);

  report_memory(argv[0]);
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
