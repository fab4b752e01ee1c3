// The ways in which programs and people change a text file without changing its meaning.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace raykiln::test {

using Change = std::function<std::string(const std::string&)>;

Change replacing(const std::vector<std::pair<std::string, std::string>>& pairs);
Change between(const std::string& before, const std::string& after);

std::string crlf(const std::string& text);
std::string upper_case(std::string text);

// These take UTF-8 whose only letters beyond ASCII are the two cases of A with a ring, and add a byte-order mark.
std::string utf16(const std::string& text, bool big_endian);
std::string utf32(const std::string& text, bool big_endian);
// Likewise, without a mark.
std::string latin1(const std::string& text);

}  // namespace raykiln::test
