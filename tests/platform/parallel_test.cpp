#include "platform/parallel.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <vector>

namespace efield::test {
namespace {

TEST(ParallelFor, VisitsEveryIndexOnce) {
  for (const std::size_t count : {0, 1, 2, 499, 1001, 12'345}) {
    for (const LoopOptions& options : {LoopOptions{}, {.threaded = false}, {.uneven = true}}) {
      std::vector<std::atomic<int>> visits(count);
      parallel_for(count, [&](std::size_t i) { ++visits.at(i); }, options);
      for (const auto& visit : visits) ASSERT_EQ(visit, 1) << count;
    }
  }
}

TEST(Tasks, AreAllDoneWhenTheirRootReturns) {
  std::atomic<int> leaves = 0;
  const std::function<void(int)> branch = [&](int depth) {
    if (depth == 0) ++leaves;
    for (int child = 0; depth > 0 && child < 4; ++child) spawn_task([&branch, depth] { branch(depth - 1); });
  };
  run_tasks([&] { branch(5); });
  EXPECT_EQ(leaves, 1024);
}

}  // namespace

}  // namespace efield::test
