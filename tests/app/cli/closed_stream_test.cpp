// Standard streams that cannot be written neither spoil a command's file nor stop it from being written.
#include <gmock/gmock.h>

#include "platform/files.hpp"
#include "tests/support/program.hpp"

namespace efield::test {
namespace {

/// Runs efield with these redirections, which may name descriptor 9: a pipe whose reader has gone.
int status_with(const std::string& redirections, const Sandbox& sandbox, const Arguments& arguments) {
  Arguments command{"bash", "-c", "exec 9> >(:); wait $!; \"$@\" " + redirections, "bash"};
  for (std::string& word : sandbox.efield_command(arguments)) command.push_back(std::move(word));
  return Process(command).finish().status;
}

TEST(ClosedStreams, LeaveEachFileAsItIsWithThemOpen) {
  // The unknown key draws a warning before the file is written, and the landing one while it is open.
  std::string scene = read_file(EFIELD_TEST_DATA "/lands-on-a-plate.json");
  scene.insert(1, R"("colour": 1, )");
  for (const Arguments& arguments :
       {Arguments{"simulate", "s.json", "--time", "1", "--backend", "cpu", "-o", "s.json"},
        {"convert", "s.json", "-o", "out.csv"},
        {"render", "s.json", "--size", "40x30", "--backend", "cpu", "-o", "out.npy"}}) {
    const Sandbox sandbox;
    sandbox.write("s.json", scene);
    ASSERT_THAT(sandbox.efield(arguments).output, testing::StartsWith("efield: warning:"));
    const std::string expected = sandbox.read(arguments.back());
    for (const char* redirections : {"2>&-", "<&- >&- 2>&-", ">&-", "2>/dev/full", "2>&9"}) {
      std::filesystem::remove(sandbox / arguments.back());
      sandbox.write("s.json", scene);
      EXPECT_EQ(status_with(redirections, sandbox, arguments), 0) << arguments[0] << redirections;
      EXPECT_EQ(sandbox.read(arguments.back()), expected) << arguments[0] << redirections;
    }
  }
}

TEST(ClosedStreams, AResultThatCannotBePrintedIsAFailure) {
  EXPECT_EQ(status_with(">&-", Sandbox(), {"info", "dipole"}), 1);
}

}  // namespace
}  // namespace efield::test
