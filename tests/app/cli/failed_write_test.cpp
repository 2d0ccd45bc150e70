// Whatever stops a command from writing, the file that was there stays whole.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>

#include "tests/support/program.hpp"

namespace efield::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

/// The command that writes a file of this name, larger than a block of the disk.
Arguments command_for(const std::string& path) {
  const std::string ending = fs::path(path).extension().string();
  if (ending == ".json" || ending == ".csv") return {"convert", "crowd", "-o", path};
  if (ending == ".gif" || ending == ".mp4")
    return {"record", "orbit",   "--time", "1",  "--fps",     "8",
            "--size", "320x200", "-o",     path, "--backend", "cpu"};
  return {"render", "dipole", "--size", "320x200", "-o", path, "--backend", "cpu"};
}

class FailedWrite : public testing::TestWithParam<const char*> {
 protected:
  FailedWrite() { sandbox.write(path, "old"); }

  Process::Result run_under(Arguments wrapper) {
    const Arguments command = sandbox.efield_command(command_for(path));
    wrapper.insert(wrapper.end(), command.begin(), command.end());
    return Process(wrapper).finish();
  }

  Sandbox sandbox;
  std::string name = std::string("a.") + GetParam(), path = "out/" + name;
};

// A real one: two blocks, one of them the old file's, mounted where only these programs see it.
TEST_P(FailedWrite, OnAFullDisk) {
  const std::string folder = (sandbox / "out").string(), mount = R"(mount -t tmpfs -o size=8k tmpfs "$0")";
  if (Process({"unshare", "--map-root-user", "--mount", "sh", "-c", mount, folder}).finish().status != 0)
    GTEST_SKIP() << "no small disk can be mounted here";
  const Process::Result result = run_under(
      {"unshare", "--map-root-user", "--mount", "sh", "-c",
       mount + R"(; f="$0/$1"; shift; printf old >"$f"; "$@"; echo "<$? $(ls -A "$0") $(head -c 9 "$f")>")",
       folder, name});
  EXPECT_THAT(result.output, HasSubstr(path));
  EXPECT_THAT(result.output, HasSubstr("No space left on device"));
  EXPECT_THAT(result.output, HasSubstr("<1 " + name + " old>"));
}

TEST_P(FailedWrite, BeyondALimitOnFileSize) {
  const Process::Result result = run_under({"prlimit", "--fsize=4096"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.output, AllOf(HasSubstr(path), HasSubstr("File too large")));
  EXPECT_EQ(sandbox.read(path), "old");
  EXPECT_THAT(sandbox.list("out"), ElementsAre(name));
}

TEST_P(FailedWrite, InAReadOnlyFolder) {
  fs::permissions(sandbox / "out", fs::perms::owner_read | fs::perms::owner_exec);
  // Permissions bind root only once it has given up overriding them.
  const Process::Result result = run_under(
      ::geteuid() == 0 ? Arguments{"setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"}
                       : Arguments{});
  fs::permissions(sandbox / "out", fs::perms::owner_all);
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.output,
              HasSubstr(path + ": cannot write: Permission denied; the old file is unchanged"));
  EXPECT_EQ(sandbox.read(path), "old");
}

INSTANTIATE_TEST_SUITE_P(Formats, FailedWrite,
                         testing::Values("json", "csv", "png", "svg", "pdf", "npy", "gif", "mp4"),
                         [](const auto& instance) { return instance.param; });

bool allows_nameless_files(const fs::path& folder) {
  const int file = ::open(folder.c_str(), O_TMPFILE | O_WRONLY, 0600);
  return file >= 0 && ::close(file) == 0;
}

TEST(KilledWrite, LeavesTheOldFileWhole) {
  for (const int signal : {SIGTERM, SIGKILL}) {
    const Sandbox sandbox;
    sandbox.write("out/a.png", "old");
    Process process(sandbox.efield_command(
        {"render", "dipole", "--size", "16384x16384", "-o", "out/a.png", "--backend", "cpu"}));
    ASSERT_TRUE(eventually([&] { return size_of_open_file(process, sandbox / "out") > 0U; }));
    ::kill(process.id(), signal);
    const Process::Result result = process.finish();
    EXPECT_EQ(result.status, 128 + signal);
    EXPECT_EQ(sandbox.read("out/a.png"), "old");
    if (signal == SIGTERM) {
      EXPECT_THAT(result.output, HasSubstr("interrupted; no file was changed"));
    }
    if (signal == SIGTERM || allows_nameless_files(sandbox / "out")) {
      EXPECT_THAT(sandbox.list("out"), ElementsAre("a.png"));
    }
  }
}

}  // namespace
}  // namespace efield::test
