// Works out from the first lines of a CSV file, or of a bare list of points, what its columns are.
#pragma once

#include <optional>
#include <string>

#include "formats/particles/readers/readers.h"
#include "formats/particles/readers/text_rows.h"

namespace raykiln {

struct TableLayout {
  RowLayout rows;
  char separator = ',';
  uint64_t first_line = 0;            // after titles, the header and a row of units
  std::string header;                 // comes again where files were joined
  std::optional<size_t> frame_field;  // a new value in it starts a new frame

  // Neither a blank row, nor a comment, nor the header.
  bool is_row(std::string_view line) const;
};

// Looks ahead from the current line.
TableLayout find_table_layout(const LineStream& lines, TableKind kind);

}  // namespace raykiln
