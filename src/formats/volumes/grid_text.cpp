#include "formats/volumes/grid_text.h"

#include <fast_float/fast_float.h>

#include "formats/text/word_reader.h"
#include "formats/volumes/stored_bytes.h"

namespace raykiln {
namespace {

std::string_view first_word(std::string_view text) { return {text.begin(), std::ranges::find_if(text, is_blank_byte)}; }

// Reads the number that `word` begins with, and shortens the word to it. Where Fortran's columns are full, no blank
// comes before the next number's sign, and an exponent of three digits has no letter.
std::optional<double> fortran_number(std::string_view& word) {
  const auto next_sign = [&](size_t from) { return std::min(word.find_first_of("+-", from), word.size()); };
  const size_t sign = next_sign(1), end = next_sign(sign + 1);
  if (sign == word.size()) return field_number(word);
  const bool has_letter = std::string_view("EeDd").find(word[sign - 1]) != std::string_view::npos;
  const bool lacks_letter = !has_letter && end == sign + 4 && parse_integer(word.substr(sign + 1, 3));
  word = word.substr(0, has_letter || lacks_letter ? end : sign);
  return lacks_letter ? field_number(concat(word.substr(0, sign), "e", word.substr(sign))) : field_number(word);
}

// Takes the number that `text` begins with, and the blanks after it. False if there is none.
bool take_number(std::string_view& text, double& number) {
  constexpr size_t longest_number = 64;
  const char* end = text.data() + text.size();
  auto [stop, failure] = fast_float::from_chars(text.data(), end, number);
  if (failure != std::errc() || (stop != end && !is_blank_byte(*stop))) {
    std::string_view word = first_word(text.substr(0, longest_number));
    const std::optional<double> found = fortran_number(word);
    if (!found) return false;
    number = *found, stop = word.data() + word.size();
  }
  while (stop != end && is_blank_byte(*stop)) stop++;
  text = {stop, end};
  return true;
}

}  // namespace

std::string_view GridText::line(std::string_view what) {
  if (!lines_.has_line()) throw input_error(lines_.place(), ": it is cut off; expected ", what);
  last_ = lines_.line();
  lines_.advance();
  return without_blanks(last_.text);
}

std::vector<double> GridText::numbers(size_t least, std::string_view what) {
  const std::string_view text = line(what);
  std::vector<double> found = leading_numbers(text);
  if (found.size() < least) throw error("expected ", what, ", but found ", quoted_word(text));
  return found;
}

std::vector<float> GridText::samples(uint64_t count) {
  const std::string& name = lines_.bytes().path();
  if (count > lines_.bytes().size_bound() / 2 + 1)
    throw input_error(name, ": it is cut off: it is too short for the ", count, " values that its header calls for");
  check_held_bytes(name, count * sizeof(float));
  std::vector<float> values;
  values.reserve(count);
  while (values.size() < count) {
    if (!lines_.has_line()) throw input_error(name, ": it is cut off after ", values.size(), " of ", count, " values");
    for (std::string_view text = line("values"); !text.empty() && values.size() < count;) {
      double number = 0;
      if (!take_number(text, number)) throw error("expected a value, but found ", quoted_word(first_word(text)));
      values.push_back(float(number));
    }
  }
  return values;
}

int64_t GridText::whole(double number, std::string_view what) const {
  if (number != std::round(number) || std::abs(number) > 1e15) throw error("expected ", what, ", but found ", number);
  return int64_t(number);
}

std::vector<double> leading_numbers(std::string_view line) {
  std::vector<double> numbers;
  line = without_blanks(line);
  for (double number = 0; !line.empty() && take_number(line, number) && std::isfinite(float(number));)
    numbers.push_back(number);
  return numbers;
}

ParticleFrame no_atoms(std::string column) {
  return {.columns = {{.name = std::move(column)}}, .is_in_angstroms = true};
}

void add_atom(ParticleFrame& atoms, std::string_view label, Vec3 position) {
  Column& column = atoms.columns[0];
  const auto index = size_t(std::ranges::find(column.labels, label) - column.labels.begin());
  if (index == column.labels.size()) column.labels.emplace_back(label);
  column.indices.push_back(uint32_t(index));
  atoms.positions.push_back(position.as<float>());
}

}  // namespace raykiln
