// The fuzzers' seeds include every input that ever broke a reader.
#include <gtest/gtest.h>

#include "platform/files.hpp"
#include "tests/fuzz/reader_checks.hpp"

namespace efield::test {
namespace {

class FuzzSeeds : public testing::TestWithParam<const char*> {};

TEST_P(FuzzSeeds, AreRefusedClearlyOrSurviveSaving) {
  int count = 0;
  for (const auto& seed :
       std::filesystem::directory_iterator(std::filesystem::path(EFIELD_FUZZ_SEEDS) / GetParam())) {
    EXPECT_NO_THROW(check_reader(GetParam(), read_file(seed.path()))) << seed.path();
    ++count;
  }
  EXPECT_GT(count, 0);
}

INSTANTIATE_TEST_SUITE_P(Readers, FuzzSeeds, testing::Values("csv", "json", "pqr", "quantity", "xyz"),
                         [](const auto& instance) { return instance.param; });

}  // namespace
}  // namespace efield::test
