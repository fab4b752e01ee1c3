#include "cli/commands.h"
#include "staging/scene_text.h"

namespace raykiln {

ExitCode run_init(const Arguments& arguments) {
  write_standard_output(scene_text(arguments.scenes.at(0), arguments.load));
  return ExitCode::done;
}

}  // namespace raykiln
