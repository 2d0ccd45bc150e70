#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace efield {

class ProgramNotFound : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A child process, started without a shell, so that no argument is ever interpreted. The destructor kills it
/// if it is still running.
class Process {
 public:
  struct Result {
    int status = 0;      ///< The exit status, or 128 plus the signal that ended it.
    std::string output;  ///< Standard output and error together.
  };

  /// Looks the program up on the PATH. Throws ProgramNotFound.
  explicit Process(std::vector<std::string> arguments);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// Feeds its standard input. Returns false if it has stopped reading.
  [[nodiscard]] bool write(std::string_view bytes) const;
  /// Ends its input, and returns whether it has exited, without waiting.
  bool try_finish();
  /// Ends its input and waits for it.
  Result finish();

  /// What it has printed so far.
  [[nodiscard]] std::string output() const;
  [[nodiscard]] int id() const;

 private:
  struct Child;
  std::unique_ptr<Child> child_;
};

/// How a user of this system gets ffmpeg, as the end of a sentence.
std::string_view how_to_install_ffmpeg();

}  // namespace efield
