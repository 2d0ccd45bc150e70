#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "platform/desktop.hpp"
#include "platform/files.hpp"
#include "platform/standard_streams.hpp"
#include "scene/io/formats.hpp"

namespace efield {

void convert_command(const Options& options) {
  require_extension("-o", options.output, {".json", ".csv"});
  if (options.backend == BackendKind::cuda) make_backend(options.backend);
  const LoadedScene loaded = load_scene(options.scene);
  // Writing is brief, so Ctrl+C is deferred until it ends rather than leaving half a file.
  const InterruptWatch interrupts;
  if (extension_of(options.output) == ".json") {
    save_scene(loaded.scene, options.output);
  } else if (const auto lost = save_charges_as_csv(loaded.scene, options.output); !lost.empty()) {
    print_warning(fmt::format("{}: a CSV holds only the charges and their law, so these are left out: {}",
                              options.output, fmt::join(lost, ", ")));
  }
  if (loaded.has_extras)
    print_warning(fmt::format("{}: comments and unknown keys are left out", options.output));
}

}  // namespace efield
