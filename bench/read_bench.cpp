// Reading a table of charges, beside a bare loop of strtod that checks nothing.
#include <fmt/core.h>

#include <cstdlib>
#include <random>

#include "bench/bench.hpp"
#include "platform/files.hpp"
#include "platform/scope_exit.hpp"
#include "platform/stopwatch.hpp"
#include "scene/io/json/scene_file.hpp"

namespace efield::bench {
namespace {

void bare_loop(const std::filesystem::path& path) {
  const std::string text = read_file(path);
  std::vector<double> numbers;
  char* end = nullptr;
  for (const char* at = &text[text.find('\n')]; at + 1 < text.data() + text.size(); at = end)
    numbers.push_back(std::strtod(at + 1, &end));
  if (numbers.size() % 4 != 0) throw std::runtime_error("the baseline misreads the table");
}

}  // namespace

double write_table(const std::filesystem::path& path, std::size_t rows, bool spreadsheet) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> value(-100, 100);
  AtomicFile file(path);
  file.write(spreadsheet ? "x (cm);y (cm);z (cm);Q [nC]\r\n" : "x,y,z,q\n");
  double net = 0;
  for (std::size_t i = 0; i < rows; ++i) {
    const double x = value(random), y = value(random), z = value(random), q = value(random);
    std::string row = spreadsheet ? fmt::format("{};{};{};{}\r\n", x, y, z, q)
                                  : fmt::format("{},{},{},{}\n", x / 100, y / 100, z / 100, q / 1e9);
    if (spreadsheet) std::ranges::replace(row, '.', ',');
    file.write(row);
    net += q / 1e9;
  }
  file.commit();
  return net;
}

void reading(const BackendPtr& backend, const Settings& /*settings*/) {
  if (is_cuda(backend)) return;
  const std::filesystem::path path = scratch_file(".csv");
  const ScopeExit remove([&] { std::filesystem::remove(path); });
  const auto open = [&](std::size_t rows, bool spreadsheet) {
    const double net = write_table(path, rows, spreadsheet);
    return median_seconds(3, [&] {
      const Stopwatch watch;
      const World world = open_scene(path.string()).scene.world;
      const double seconds = watch.seconds();
      double sum = 0;
      for (const Charge& charge : world.charges) sum += charge.q;
      if (world.charges.size() != rows || std::abs(sum - net) > 1e-15)
        throw std::runtime_error("the table is misread");
      return seconds;
    });
  };
  fmt::print("Opening a CSV of x, y, z and q in full precision, its view and radius included\n");
  for (const std::size_t rows : {250'000, 1'000'000, 4'000'000}) {
    const double spreadsheet = open(rows, true), plain = open(rows, false);
    const double baseline = median_seconds(3, [&] {
      const Stopwatch watch;
      bare_loop(path);
      return watch.seconds();
    });
    fmt::print(
        "  {:>7} rows, {:3} MB: {:.2f} s; with units and decimal commas {:.2f} s; strtod alone {:.2f} s\n",
        rows, std::filesystem::file_size(path) / 1'000'000, plain, spreadsheet, baseline);
  }
}

}  // namespace efield::bench
