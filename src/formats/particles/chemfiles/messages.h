// What raykiln-chemfiles writes. It begins with the count of frames and a warning, and answers each number of a frame
// that it reads with blocks that lead up to `end`. A failure takes the place of either.
#pragma once

#include <cstdint>

namespace raykiln {

struct ChemfilesBlock {
  enum Kind : uint32_t {
    failure,    // text
    count,      // a uint64_t
    warning,    // text, which may be empty
    positions,  // three doubles for the origin, and three floats from there for each atom
    numbers,    // a float for each atom
    labels,     // a text for each atom, and a zero after each
    cell,       // three edges of three doubles
    time,       // a double
    bonds,      // three uint32_t each: two atoms and an order
    end
  };

  Kind kind;
  char name[12];  // of a column, with zeros after it
  uint64_t size;  // of the bytes that follow
};

}  // namespace raykiln
