// What lets one definition of a record serve both C++ and OpenCL C. Records are made of 16-byte rows and 4-byte
// fields, with their padding written out, so that no compiler has a choice to make.
#pragma once

#ifdef __OPENCL_VERSION__

#define RECORD(Name)        \
  typedef struct Name Name; \
  struct __attribute__((aligned(16))) Name
#define RECORD_SIZE(Name, bytes) typedef char Name##_has_its_size[sizeof(Name) == (bytes) ? 1 : -1]
#define BEGIN_RECORDS
#define END_RECORDS

#else

#include <cstdint>

#define RECORD(Name) struct alignas(16) Name
#define RECORD_SIZE(Name, bytes) static_assert(sizeof(Name) == (bytes))
#define BEGIN_RECORDS namespace raykiln {
#define END_RECORDS }

namespace raykiln {

using uchar = uint8_t;
using uint = uint32_t;

struct alignas(16) float4 {
  float x, y, z, w;
};

}  // namespace raykiln

#endif

BEGIN_RECORDS

// Three floats without the padding of a float3. The field after it completes the row.
typedef struct {
  float x, y, z;
} Triple;

END_RECORDS

#define NO_INDEX 0xffffffffu
