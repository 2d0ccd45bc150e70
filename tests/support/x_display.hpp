#pragma once

#include <memory>
#include <string>

#include "platform/process.hpp"
#include "render/image.hpp"

namespace efield::test {

/// A private Xvfb server, or the display named by EFIELD_TEST_DISPLAY, which lets the tests draw on a GPU.
class XDisplay {
 public:
  XDisplay();
  ~XDisplay();
  XDisplay(const XDisplay&) = delete;
  XDisplay& operator=(const XDisplay&) = delete;

  [[nodiscard]] const std::string& name() const { return name_; }

  /// The pixels that the window shows.
  [[nodiscard]] Image capture(unsigned long window) const;
  /// Asks the window to close, as its close button does.
  void ask_to_close(unsigned long window) const;
  /// Minimises or restores the window, as a window manager does.
  void set_minimised(unsigned long window, bool minimised) const;
  /// Drops a file on the window through the XDND protocol, as a file manager does.
  void drop_file(unsigned long window, const std::string& path) const;

 private:
  struct Connection;
  std::unique_ptr<Process> server_;
  std::string name_;
  std::unique_ptr<Connection> connection_;
};

}  // namespace efield::test
