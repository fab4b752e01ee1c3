#include "formats/options/selection_text.h"

#include "formats/options/values.h"

namespace raykiln {
namespace {

constexpr std::string_view comparison_signs = "<>=!";

std::optional<Comparison> comparison_from(std::string_view text) {
  const size_t start = text.find_first_of(comparison_signs), end = text.find_first_not_of(comparison_signs, start);
  if (end == std::string_view::npos || text.find_first_of(comparison_signs, end) != std::string_view::npos)
    return std::nullopt;
  const std::string_view sign = text.substr(start, end - start);
  Comparison test{.column = lower_case(trim(text.substr(0, start))),
                  .less = sign == "<" || sign == "<=" || sign == "!=",
                  .equal = sign == "=" || sign == "==" || sign == "<=" || sign == ">=",
                  .greater = sign == ">" || sign == ">=" || sign == "!="};
  for (const std::string_view value : split(text.substr(end), ',')) {
    if (trim(value).empty()) return std::nullopt;
    test.values.emplace_back(trim(value));
  }
  const bool is_known_sign = test.less || test.equal || test.greater;
  if (test.column.empty() || !is_known_sign || (test.is_ordering() && test.values.size() > 1)) return std::nullopt;
  return test;
}

Selection selection_of(const Comparison& test) { return {.kind = Selection::comparison, .test = test}; }

// As in 10<z<=20.
std::optional<Selection> interval_from(std::string_view text) {
  const size_t column = text.find_first_not_of(comparison_signs, text.find_first_of("<>"));
  if (column == std::string_view::npos) return std::nullopt;
  auto lower = comparison_from(text.substr(0, text.find_first_of(comparison_signs, column)));
  const auto upper = comparison_from(text.substr(column));
  if (!lower || !upper || !lower->is_ordering() || !upper->is_ordering()) return std::nullopt;
  lower = Comparison{upper->column, lower->greater, lower->equal, lower->less, {lower->column}};
  return Selection{Selection::all_of, {selection_of(*lower), selection_of(*upper)}};
}

// As VMD has it: "name CA CB" or "resid 10 to 20".
std::optional<Comparison> list_from(std::string_view text) {
  const std::string ranges = replace_all(replace_all(std::string(text), ",", " "), " to ", "..");
  std::vector<std::string_view> words = split(ranges, ' ');
  std::erase(words, "");
  if (words.size() < 2) return std::nullopt;
  return Comparison{.column = lower_case(words[0]), .equal = true, .values = {words.begin() + 1, words.end()}};
}

Selection operand_from(std::string_view text) {
  using enum AtomGroup;
  if (const auto test = comparison_from(text)) return selection_of(*test);
  if (const auto interval = interval_from(text)) return *interval;
  if (text.empty() || text.find_first_of(comparison_signs) != std::string_view::npos)
    throw BadValue(concat("\"", text, "\" is not a column, one of < <= > >= == != and a value, as in 'z<12'"));
  if (const auto test = list_from(text)) return selection_of(*test);
  try {
    return {.atoms = choice_from<AtomGroup>(lower_case(text), {{"all", all},
                                                               {"protein", protein},
                                                               {"nucleic", nucleic},
                                                               {"water", water},
                                                               {"ion", ion},
                                                               {"ligand", ligand},
                                                               {"backbone", backbone},
                                                               {"sidechain", sidechain},
                                                               {"hydrogen", hydrogen},
                                                               {"metal", metal},
                                                               {"helix", helix},
                                                               {"sheet", sheet},
                                                               {"coil", coil}})};
  } catch (const BadValue& fault) {
    throw BadValue(concat(fault.what(), "; nor is it a column, one of < <= > >= == != and a value, as in 'z<12'"));
  }
}

// "not", "within" and "same" bind tightest, then "and", then "or".
class SelectionParser {
 public:
  explicit SelectionParser(std::string_view text) : rest_(trim(text)) {}

  Selection whole() {
    Selection selection = list_of(Selection::any_of, 0);
    if (!rest_.empty()) throw BadValue(concat("expected \"and\" or \"or\", but found \"", rest_, '"'));
    return selection;
  }

 private:
  static bool starts_with_word(std::string_view text, std::string_view word) {
    return lower_case(text.substr(0, word.size())) == word &&
           (text.size() == word.size() || text[word.size()] == ' ' || text[word.size()] == '(');
  }
  void skip(size_t letters) { rest_ = trim(rest_.substr(letters)); }
  bool take(std::string_view word) { return starts_with_word(rest_, word) && (skip(word.size()), true); }
  void expect(std::string_view word, std::string_view example) {
    if (!take(word)) throw BadValue(concat("expected \"", word, "\", as in '", example, "'"));
  }

  Selection list_of(Selection::Kind kind, int depth) {
    Selection list{kind};
    do list.parts.push_back(kind == Selection::any_of ? list_of(Selection::all_of, depth) : term(depth));
    while (take(kind == Selection::any_of ? "or" : "and"));
    return list.parts.size() == 1 ? std::move(list.parts[0]) : std::move(list);
  }

  Selection around(Selection::Kind kind, int depth, double distance = 0) {
    Selection selection{.kind = kind, .distance = distance};
    selection.parts.push_back(term(depth + 1));
    return selection;
  }

  Selection term(int depth) {
    constexpr int deepest = 32;
    if (depth > deepest) throw BadValue(concat("it is nested more than ", deepest, " deep"));
    if (take("not")) return around(Selection::negation, depth);
    if (take("within")) {
      const std::string_view number = rest_.substr(0, rest_.find(' '));
      const double distance = number_from(number, positive);
      skip(number.size());
      expect("of", "within 5 of ligand");
      return around(Selection::within, depth, distance);
    }
    if (take("same")) {
      const bool is_molecule = take("molecule");
      if (!is_molecule) expect("residue", "same residue as name=ZN");
      expect("as", "same residue as name=ZN");
      return around(is_molecule ? Selection::same_molecule : Selection::same_residue, depth);
    }
    if (!rest_.starts_with('(')) return operand();
    skip(1);
    Selection inner = list_of(Selection::any_of, depth + 1);
    if (!rest_.starts_with(')')) throw BadValue("a ( is not closed");
    skip(1);
    return inner;
  }

  // A column's name may have blanks and brackets of its own.
  Selection operand() {
    size_t end = 0;
    for (int open = 0; end < rest_.size() && (rest_[end] != ')' || open > 0); end++) {
      open += rest_[end] == '(' ? 1 : rest_[end] == ')' ? -1 : 0;
      const std::string_view after = rest_.substr(end + 1);
      if (rest_[end] == ' ' && (starts_with_word(after, "and") || starts_with_word(after, "or"))) break;
    }
    const std::string_view text = trim(rest_.substr(0, end));
    skip(end);
    return operand_from(text);
  }

  std::string_view rest_;
};

}  // namespace

Selection selection_from(std::string_view text) {
  const std::optional<Comparison> as_one = comparison_from(text);
  try {
    Selection selection = SelectionParser(text).whole();
    if (!selection.test) selection.test = as_one;
    return selection;
  } catch (const BadValue&) {
    if (!as_one) throw;
    return selection_of(*as_one);
  }
}

std::vector<Comparison> required_comparisons(const std::vector<Selection>& selections, bool* are_all) {
  std::vector<Comparison> tests;
  for (const Selection& selection : selections) {
    if (selection.kind == Selection::comparison)
      tests.push_back(*selection.test);
    else if (selection.kind == Selection::all_of)
      std::ranges::copy(required_comparisons(selection.parts, are_all), std::back_inserter(tests));
    else if (are_all != nullptr)
      *are_all = false;
  }
  return tests;
}

}  // namespace raykiln
