#include "formats/pbrt/parser.h"

#include "formats/file_limits.h"
#include "formats/options/values.h"
#include "formats/text/text_encoding.h"
#include "formats/text/word_reader.h"

namespace raykiln::pbrt {
namespace {

struct Syntax {
  std::string_view keyword;
  size_t names = 0;
  bool has_parameters = false;
  size_t numbers = 0;
};

// clang-format off
constexpr Syntax grammar[] = {
    {"Shape", 1, true}, {"AttributeBegin"}, {"AttributeEnd"}, {"TransformBegin"}, {"TransformEnd"},
    {"ObjectBegin", 1}, {"ObjectEnd"}, {"ObjectInstance", 1}, {"WorldBegin"}, {"WorldEnd"},
    {"Include", 1}, {"Import", 1}, {"Attribute", 1, true}, {"ColorSpace", 1}, {"ReverseOrientation"},
    {"Identity"}, {"Translate", 0, false, 3}, {"Scale", 0, false, 3}, {"Rotate", 0, false, 4}, {"LookAt", 0, false, 9},
    {"Transform", 0, false, 16}, {"ConcatTransform", 0, false, 16}, {"TransformTimes", 0, false, 2},
    {"ActiveTransform"}, {"CoordinateSystem", 1}, {"CoordSysTransform", 1},
    {"Material", 1, true}, {"MakeNamedMaterial", 1, true}, {"NamedMaterial", 1}, {"Texture", 3, true},
    {"MakeNamedMedium", 1, true}, {"MediumInterface", 1}, {"LightSource", 1, true}, {"AreaLightSource", 1, true},
    {"Camera", 1, true}, {"Film", 1, true}, {"Sampler", 1, true}, {"PixelFilter", 1, true}, {"Integrator", 1, true},
    {"Accelerator", 1, true}, {"Option", 0, true},
};

constexpr std::string_view parameter_types[] = {
    "integer", "float", "bool", "string", "texture", "rgb", "color", "xyz", "spectrum", "blackbody",
    "point", "point2", "point3", "vector", "vector2", "vector3", "normal", "normal3",
};
// clang-format on

const Syntax* syntax_of(std::string_view keyword) {
  const Syntax* found = std::ranges::find(grammar, keyword, &Syntax::keyword);
  return found == std::end(grammar) ? nullptr : found;
}

std::string nearest_keyword(std::string_view word) {
  std::vector<std::string_view> keywords;
  for (const Syntax& syntax : grammar) keywords.push_back(syntax.keyword);
  return suggest(word.substr(0, 32), keywords);
}

bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }
bool ends_word(char c) { return is_blank(c) || c == '[' || c == ']' || c == '"' || c == '#'; }

}  // namespace

bool is_directive(std::string_view word) { return syntax_of(word) != nullptr; }

char Parser::peek() {
  while (at_ < text_.size()) {
    const char c = text_[at_];
    if (c == '#') {
      at_ = std::min(text_.find('\n', at_), text_.size());
    } else if (is_blank(c)) {
      line_ += c == '\n' ? 1 : 0;
      at_++;
    } else {
      return c;
    }
  }
  return 0;
}

bool Parser::accept(char bracket) {
  if (peek() != bracket) return false;
  at_++;
  return true;
}

// A stray bracket or quotation mark is a word of its own.
std::string_view Parser::word() {
  if (peek() == 0) throw error("the file ends in the middle of a statement");
  const size_t start = at_;
  if (!ends_word(text_[at_++]))
    while (at_ < text_.size() && !ends_word(text_[at_])) at_++;
  return text_.substr(start, at_ - start);
}

// Other backslashes stay, since they are those of a path.
std::string Parser::string() {
  if (!accept('"')) throw error("expected a string in quotation marks, and found ", quoted_word(word()));
  std::string result;
  for (; at_ < text_.size() && text_[at_] != '"' && text_[at_] != '\n'; at_++) {
    if (const std::string_view pair = text_.substr(at_, 2); pair == "\\\\" || pair == "\\\"") at_++;
    result += text_[at_];
  }
  if (at_ == text_.size() || text_[at_++] != '"') throw error("a string is not closed on its line");
  return result;
}

double Parser::number_in(std::string_view token) const {
  if (const auto value = field_number(token)) return *value;
  throw error("expected a number, and found ", quoted_word(token));
}

void Parser::read_value(Parameter& parameter) {
  if (peek() == '"') return parameter.strings.push_back(string());
  const std::string_view token = word();
  if (token == "true" || token == "false")
    parameter.strings.emplace_back(token);
  else
    parameter.numbers.push_back(number_in(token));
}

Parameter Parser::parameter() {
  const std::string declaration = replace_all(string(), "\t", " ");
  std::vector<std::string_view> words = split(declaration, ' ');
  std::erase(words, "");
  if (words.size() != 2 || std::ranges::count(parameter_types, words[0]) == 0)
    throw error(quoted_word(declaration), " is not a type and a name, as \"float radius\" is");
  Parameter parameter{.type = std::string(words[0]), .name = printable_utf8(words[1]), .line = line_};
  if (accept('['))
    while (!accept(']')) read_value(parameter);
  else
    read_value(parameter);
  return parameter;
}

std::optional<Statement> Parser::next() {
  if (peek() == 0) return std::nullopt;
  Statement statement{.keyword = std::string(word()), .file = file_, .line = line_};
  const Syntax* syntax = syntax_of(statement.keyword);
  if (syntax == nullptr)
    throw error(quoted_word(statement.keyword), " is not a directive of pbrt 3 or 4; ",
                nearest_keyword(statement.keyword));

  const bool has_brackets = syntax->numbers > 0 && accept('[');
  while (statement.arguments.size() < syntax->numbers) {
    const double value = statement.arguments.emplace_back(number_in(word()));
    if (!(std::abs(value) <= largest_number)) throw error(value, " is out of range");
  }
  if (has_brackets && !accept(']')) throw error(statement.keyword, " takes ", syntax->numbers, " numbers");
  while (statement.names.size() < syntax->names) statement.names.push_back(string());
  if (statement.keyword == "ActiveTransform") statement.names.emplace_back(word());
  if (statement.keyword == "MediumInterface") statement.names.push_back(peek() == '"' ? string() : statement.names[0]);
  while (syntax->has_parameters && peek() == '"') {
    if (statement.parameters.size() == file_limits::pbrt_parameters)
      throw error(statement.keyword, " has more than the limit of ", file_limits::pbrt_parameters, " parameters");
    statement.parameters.push_back(parameter());
  }
  return statement;
}

}  // namespace raykiln::pbrt
