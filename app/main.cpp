#include <cstdio>
#include <exception>
#include <new>
#include <string>

#include "app/cli/cpu_fallback.hpp"
#include "platform/errors.hpp"
#include "platform/standard_streams.hpp"

namespace {

int fail(int status, std::string_view cause) {
  efield::print_message(cause);
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  efield::reserve_standard_streams();
  try {
    const efield::Invocation invocation = efield::parse_command_line(efield::program_arguments(argc, argv));
    if (invocation.command) efield::run_with_cpu_fallback(invocation);
    return std::fflush(stdout) == 0 ? 0 : fail(1, "cannot write to standard output");
  } catch (const efield::InputError& error) {
    return fail(2, error.what());
  } catch (const efield::BackendError& error) {
    return fail(1, std::string("CUDA cannot be used: ") + error.what());
  } catch (const std::bad_alloc&) {
    return fail(1, "out of memory");
  } catch (const std::exception& error) {
    return fail(1, error.what());
  }
}
