#include <cstdio>
#include <exception>
#include <new>

#include "app/cli/cpu_fallback.hpp"
#include "platform/errors.hpp"

namespace {

int fail(int status, const char* context, const char* cause) {
  std::fprintf(stderr, "efield: %s%s\n", context, cause);
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const efield::Invocation invocation = efield::parse_command_line(argc, argv);
    if (invocation.command) efield::run_with_cpu_fallback(invocation);
    return std::fflush(stdout) == 0 ? 0 : fail(1, "", "cannot write to standard output");
  } catch (const efield::InputError& error) {
    return fail(2, "", error.what());
  } catch (const efield::BackendError& error) {
    return fail(1, "CUDA cannot be used: ", error.what());
  } catch (const std::bad_alloc&) {
    return fail(1, "", "out of memory");
  } catch (const std::exception& error) {
    return fail(1, "", error.what());
  }
}
