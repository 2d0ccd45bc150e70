#include "app/window/file_chooser.hpp"

namespace efield {

// On Linux, file dialogs belong to toolkits that efield does not use.
bool choose_file_in_system_dialog(GLFWwindow* /*owner*/, const FileRequest& /*request*/) { return false; }

}  // namespace efield
