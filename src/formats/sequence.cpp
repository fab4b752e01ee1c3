#include "formats/sequence.h"

#include <utility>

namespace raykiln {

class Sequence::State {
 public:
  std::vector<std::filesystem::path> files;
  LoadOptions options;
  std::optional<LoadedScene> first;
  Settings settings;
  std::vector<uint32_t> frames{0};
};

Sequence::Sequence(const std::string& input, const LoadOptions& options) : state_(std::make_unique<State>()) {
  state_->files = {input};
  state_->options = options;
  state_->first = load_scene(input, options);
  state_->settings = state_->first->settings;
}

Sequence::~Sequence() = default;

const Settings& Sequence::settings() const { return state_->settings; }
std::string Sequence::stem() const { return state_->files[0].stem().string(); }
const std::vector<std::filesystem::path>& Sequence::files() const { return state_->files; }
bool Sequence::is_sequence() const { return false; }
const std::vector<uint32_t>& Sequence::frames() const { return state_->frames; }

LoadedScene Sequence::load(uint32_t) {
  if (state_->first) return *std::exchange(state_->first, std::nullopt);
  return load_scene(state_->files[0], state_->options);
}

std::optional<std::string> Sequence::colorbar_svg() { return std::nullopt; }

}  // namespace raykiln
