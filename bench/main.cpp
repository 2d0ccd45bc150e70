#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef EFIELD_HAS_CUDA
#include <cuda_runtime_api.h>
#endif

#include <CLI/CLI.hpp>
#include <map>

#include "bench/bench.hpp"
#include "platform/errors.hpp"
#include "platform/process.hpp"

std::filesystem::path efield::bench::scratch_file(const char* extension) {
  return std::filesystem::temp_directory_path() / fmt::format("efield-bench-{}{}", ::getpid(), extension);
}

double efield::bench::device_megabytes() {
  std::size_t free = 0, total = 0;
#ifdef EFIELD_HAS_CUDA
  cudaMemGetInfo(&free, &total);
#endif
  return 1e-6 * static_cast<double>(total - free);
}

namespace {

/// Runs a command, then removes `file`. Returns the peak resident memory, in MB, of any child so far.
long peak_megabytes(std::vector<std::string> command, const std::filesystem::path& file) {
  const auto result = efield::Process(std::move(command)).finish();
  std::filesystem::remove(file);
  if (result.status != 0) throw std::runtime_error(result.output);
  rusage usage{};
  ::getrusage(RUSAGE_CHILDREN, &usage);
  return usage.ru_maxrss * 1024 / 1'000'000;
}

/// Must run before the benchmarks, because a child's peak memory includes what its parent held at the start.
/// The smaller job runs first, because the peak is the maximum over all children.
void report_memory(const std::filesystem::path& program) {
  const auto picture = efield::bench::scratch_file(".png"), table = efield::bench::scratch_file(".csv");
  fmt::print("Ten charges drawn at 1920x1080 on the CPU: {} MB resident at most\n",
             peak_megabytes({program, "render", "random", "--backend", "cpu", "-o", picture}, picture));
  efield::bench::write_table(table, 1'000'000, true);
  fmt::print("A CSV of 1,000,000 rows read and probed: {} MB resident at most\n",
             peak_megabytes({program, "probe", table, "--backend", "cpu", "--at", "0,0"}, table));
}

int run(int argc, char** argv) {
  using namespace efield;
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  CLI::App app("efield's benchmarks, each beside its baseline");
  using Benchmark = void (*)(const bench::BackendPtr&, const bench::Settings&);
  const std::map<std::string, Benchmark> benchmarks{{"crossover", bench::crossover},
                                                    {"direct", bench::direct_field},
                                                    {"fast", bench::fast_field},
                                                    {"frames", bench::frames},
                                                    {"matter", bench::matter_frames},
                                                    {"space", bench::space_frames},
                                                    {"nbody", bench::nbody},
                                                    {"read", bench::reading},
                                                    {"window", bench::window},
                                                    {"links", bench::links},
                                                    {"drag", bench::dragged_frames},
                                                    {"multipole", bench::multipole_steps},
                                                    {"step-crossover", bench::multipole_crossover},
                                                    {"moving", bench::moving_frames},
                                                    {"playing", bench::playing_window}};
  std::vector<std::string> names;
  std::string only_backend;
  bench::Settings settings;
  app.add_option("NAME", names, "The benchmarks to run; by default all")->check(CLI::IsMember(benchmarks));
  app.add_option("--backend", only_backend, "By default both")->check(CLI::IsMember({"cpu", "cuda"}));
  app.add_option("--nbody", settings.nbody, "NVIDIA's nbody sample, to run for comparison")
      ->check(CLI::ExistingFile);
  app.add_option("--triton", settings.triton, "bench/triton_field.py, to run for comparison")
      ->check(CLI::ExistingFile);
  app.add_option("--peers", settings.peers, "bench/multipole_peers.py, to run for comparison")
      ->check(CLI::ExistingFile);
  app.add_flag("--sweep", settings.sweep, "Also time other CUDA launch shapes");
  CLI11_PARSE(app, argc, argv);

  if ((names.empty() || std::ranges::count(names, "read") > 0) && only_backend != "cuda")
    report_memory(std::filesystem::path(argv[0]).replace_filename("efield"));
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
