#include "formats/file_pattern.h"

#include <algorithm>
#include <tuple>

#include "core/error.h"
#include "core/os/files.h"
#include "core/os/folders.h"
#include "formats/file_order.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view wildcards = "*?", digits = "0123456789", separators = "._- ";

// Takes a number or one letter off the text. The results compare as numeric order wants.
std::tuple<char, size_t, std::string_view> take_token(std::string_view& text) {
  const char first = text[0];
  std::string_view number = text.substr(0, text.find_first_not_of(digits));
  text.remove_prefix(std::max<size_t>(number.size(), 1));
  if (number.empty()) return {first, 0, {}};
  number.remove_prefix(std::min(number.find_first_not_of('0'), number.size()));
  return {'0', number.size(), number};
}

}  // namespace

bool is_pattern(const fs::path& name) {
  std::error_code unknown;
  return name.string().find_first_of(wildcards) != std::string::npos && !fs::exists(name, unknown);
}

std::vector<fs::path> files_named(const fs::path& name) {
  if (!is_pattern(name)) return {name};
  std::vector<fs::path> files = paths_matching(name);
  std::error_code unknown;
  std::erase_if(files,
                [&](const fs::path& file) { return fs::is_directory(file, unknown) || fs::is_other(file, unknown); });
  if (files.empty()) throw input_error(name.string(), ": no file matches this pattern");
  sort_by_numbers(files);
  return files;
}

std::string stem_of(const fs::path& name) {
  std::string stem = (extension_of(name) == ".gz" ? name.stem() : name).stem().string();
  if (!is_pattern(name)) return stem;
  std::erase_if(stem, [](char letter) { return wildcards.find(letter) != std::string_view::npos; });
  stem.erase(stem.find_last_not_of(separators) + 1);
  stem.erase(0, stem.find_first_not_of(separators));
  return stem.empty() ? "frame" : stem;
}

bool in_numeric_order(std::string_view a, std::string_view b) {
  std::string_view rest_of_a = a, rest_of_b = b;
  while (!rest_of_a.empty() && !rest_of_b.empty()) {
    const auto of_a = take_token(rest_of_a), of_b = take_token(rest_of_b);
    if (of_a != of_b) return of_a < of_b;
  }
  return rest_of_a.empty() && rest_of_b.empty() ? a < b : rest_of_a.empty();
}

}  // namespace raykiln
