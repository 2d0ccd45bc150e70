#pragma once

#include <memory>

namespace efield {

/// A current OpenGL 3.3 core context with no window and no display. It uses a GPU if possible, and otherwise
/// Mesa's software renderer.
class EglContext {
 public:
  EglContext();

 private:
  struct Terminate {
    void operator()(void* display) const;
  };
  std::unique_ptr<void, Terminate> display_;
};

}  // namespace efield
