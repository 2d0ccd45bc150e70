#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <map>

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
  using Benchmark = void (*)(const bench::BackendPtr&, const bench::Settings&);
  const std::map<std::string, Benchmark> benchmarks{
      {"crossover", bench::crossover}, {"direct", bench::direct_field}, {"fast", bench::fast_field},
      {"frames", bench::frames},       {"nbody", bench::nbody},         {"window", bench::window}};
  std::vector<std::string> names;
  std::string only_backend;
  bench::Settings settings;
  app.add_option("NAME", names, "The benchmarks to run; by default all")->check(CLI::IsMember(benchmarks));
  app.add_option("--backend", only_backend, "By default both")->check(CLI::IsMember({"cpu", "cuda"}));
  app.add_option("--nbody", settings.nbody, "NVIDIA's nbody sample, to run for comparison")
      ->check(CLI::ExistingFile);
  app.add_option("--triton", settings.triton, "bench/triton_field.py, to run for comparison")
      ->check(CLI::ExistingFile);
  app.add_flag("--sweep", settings.sweep, "Also time other CUDA launch shapes");
  CLI11_PARSE(app, argc, argv);

  if (names.empty() && only_backend != "cuda") report_memory(argv[0]);
  for (const auto& [kind, kind_name] : {std::pair{BackendKind::cpu, "cpu"}, {BackendKind::cuda, "cuda"}}) {
    if (!only_backend.empty() && only_backend != kind_name) continue;
    bench::BackendPtr backend;
    try {
      backend = make_backend(kind);
    } catch (const BackendError& error) {
      if (!only_backend.empty()) throw;
      fmt::print("CUDA is skipped: {}\n", error.what());
      continue;
    }
    for (const auto& [name, benchmark] : benchmarks) {
      if (names.empty() || std::ranges::count(names, name) > 0) benchmark(backend, settings);
      std::fflush(stdout);
    }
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
