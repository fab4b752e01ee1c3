#pragma once

#include <random>
#include <string>

namespace raykiln {

// Random bytes seldom leave a text valid. This puts a number at the edge of some type in the place of another, and
// is false if it finds none.
bool replace_a_number(std::string& text, std::mt19937& random);

}  // namespace raykiln
