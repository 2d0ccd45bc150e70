#pragma once

#include <memory>

namespace efield {

/// A current OpenGL 3.3 core context that shows no window. On Linux it needs no display, and uses a GPU if
/// possible, and otherwise Mesa's software renderer.
class OffscreenContext {
 public:
  OffscreenContext();

 private:
  struct Release {
    void operator()(void* owner) const;
  };
  std::unique_ptr<void, Release> owner_;  ///< The system's object that the context belongs to.
};

}  // namespace efield
