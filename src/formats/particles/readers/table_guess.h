// What the columns of a table without a header hold, judged by their values.
#pragma once

#include <string>
#include <vector>

#include "formats/particles/readers/readers.h"
#include "formats/text/fields.h"

namespace raykiln {

// The first rows of a table.
using TableSample = std::vector<Fields>;

// The values that one column has in the sample.
Fields values_in(const TableSample& sample, size_t place);

// Whether there are values, and all are numbers in this range.
bool all_within(const Fields& values, double least, double most);

// An optional symbol, x, y and z, and then a normal, a radius and a colour wherever the values could be those.
std::vector<std::string> guess_names(const TableSample& sample, TableKind kind);

}  // namespace raykiln
