#include "device/kernel_source.h"

#include <set>
#include <stdexcept>

#include "core/text.h"

namespace raykiln {
namespace {

const KernelFile& find_file(std::string_view name) {
  for (const KernelFile& file : embedded_kernel_files())
    if (file.name == name) return file;
  throw std::logic_error(concat("no kernel file is named ", name));
}

void append_expanded(const KernelFile& file, std::set<std::string_view>& included, std::string& source) {
  const auto mark_line = [&](int number) { source += concat("#line ", number, " \"", file.name, "\"\n"); };
  int next_line = 1;
  mark_line(next_line);
  for (const std::string_view line : split(file.text, '\n')) {
    next_line++;
    if (line.starts_with("#include \"")) {
      const std::string_view name = split(line, '"')[1];
      if (included.insert(name).second) append_expanded(find_file(name), included, source);
      mark_line(next_line);
    } else {
      source.append(line.starts_with("#pragma once") ? "" : line).push_back('\n');
    }
  }
}

}  // namespace

std::string expand_includes(std::string_view text, std::string_view name) {
  std::set<std::string_view> included;
  std::string source;
  append_expanded({name, text}, included, source);
  return source;
}

}  // namespace raykiln
