#include "formats/pbrt/reading.h"

#include "formats/input.h"
#include "formats/text/text_encoding.h"
#include "formats/text/word_reader.h"

namespace raykiln::pbrt {

void Reading::warn_once(std::string_view file, uint64_t line, const std::string& message) {
  if (said_.insert(message).second) context.warn(concat(file, ":", line, ": ", message));
}

void Reading::warn_of_unused_parameters(const Statement& statement) {
  for (const Parameter& parameter : statement.parameters)
    if (!parameter.is_used)
      warn_once(statement.file, parameter.line,
                concat("\"", parameter.type, " ", parameter.name, "\" of ", statement.keyword, " ",
                       quoted_word(statement.type()), " is left out"));
}

const std::filesystem::path& Reading::linked_file(const Statement& statement, const std::string& name) {
  if (name.empty()) throw statement.error(statement.keyword, " needs the name of a file");
  std::filesystem::path& file = found_[{statement.file, name}];
  if (!file.empty()) return file;
  Link link = links_.find(path, name);
  if (!link.exists) link = links_.find(statement.file, name);
  if (!link.file) throw statement.error("\"", printable_utf8(name), "\" ", link.fault);
  return file = *link.file;
}

std::vector<double> Reading::numbers_in_file(const Statement& statement, const std::string& name) {
  const std::filesystem::path& file = linked_file(statement, name);
  const std::string text = read_text(file);
  std::vector<double> numbers;
  for (WordReader words(file, text); !words.at_end(); words.next_line())
    for (std::string_view word; !(word = words.word()).empty() && !word.starts_with('#');)
      numbers.push_back(words.to_finite(word));
  return numbers;
}

std::string read_text(const std::filesystem::path& path) {
  std::string text = read_input(path);
  TextDecoder().decode(text, 0);
  refuse_unmarked_wide_text(path.string(), text);
  return text;
}

}  // namespace raykiln::pbrt
