// Random bytes seldom leave a text valid, so half of all changes put a telling number in the place of another.
#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" size_t LLVMFuzzerMutate(uint8_t* bytes, size_t size, size_t capacity);

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* bytes, size_t size, size_t capacity, unsigned seed) {
  constexpr std::string_view numbers[] = {"0",          "1",           "2",          "3",
                                          "-1",         "-2",          "0.5",        "65536",
                                          "2147483647", "-2147483648", "4294967295", "9223372036854775807",
                                          "1e30",       "-1e30",       "1e-40",      "3e38",
                                          "1e308",      "nan",         "inf"};
  std::mt19937 random(seed);
  std::string text(bytes, bytes + size);
  const size_t digit = text.find_first_of("0123456789", random() % (size + 1));
  if (digit == std::string::npos || random() % 2 == 0) return LLVMFuzzerMutate(bytes, size, capacity);

  const size_t first = text.find_last_not_of("0123456789.-", digit) + 1;
  text.replace(first, text.find_first_not_of("0123456789.e-", digit) - first, numbers[random() % std::size(numbers)]);
  text.resize(std::min(text.size(), capacity));
  std::ranges::copy(text, bytes);
  return text.size();
}
