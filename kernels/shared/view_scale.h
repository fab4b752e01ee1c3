#pragma once

#include "shared/record.h"

BEGIN_RECORDS

// A length that looks about the same in the picture wherever it lies.
RECORD(ViewScale) {
  Triple eye;
  float at_eye;
  float per_distance;
  float least;
  uint padding[2];
};
RECORD_SIZE(ViewScale, 32);

END_RECORDS
