// The device's half of kernels/probe.h. A probe maps a row of numbers to another, with one row in each lane.
#include "math/gather.cl"

typedef struct {
  const __global float *inputs, *constants;
  const __global void* table;
  __global float* outputs;
  uint input_count, output_count;
  Uint row;
} Probe;

// The constants follow on from the row's own columns, so a probe need not know which of its inputs vary.
INLINE Float in(const Probe* p, uint column) {
  return column < p->input_count ? gather_float(p->inputs, p->row * p->input_count + column)
                                 : (Float)p->constants[column - p->input_count];
}
INLINE Vec2 in2(const Probe* p, uint column) { return (Vec2){in(p, column), in(p, column + 1)}; }
INLINE Vec3 in3(const Probe* p, uint column) { return vec3(in(p, column), in(p, column + 1), in(p, column + 2)); }

INLINE void out(const Probe* p, uint column, Float value) {
  FOR_EACH_LANE(lane, ALL_LANES) p->outputs[uint_at(p->row, lane) * p->output_count + column] = float_at(value, lane);
}

INLINE void out_sample(const Probe* p, Vec3 direction, Float pdf) {
  out(p, 0, direction.x);
  out(p, 1, direction.y);
  out(p, 2, direction.z);
  out(p, 3, pdf);
}

// Lanes past the end repeat the last row.
#define PROBE(name)                                                                                              \
  INLINE void name##_body(const Probe* p);                                                                       \
  __kernel void name(const __global float* inputs, const __global float* constants, const __global float* table, \
                     __global float* outputs, uint input_count, uint output_count, uint row_count) {             \
    const Uint row = min_uint((uint)get_global_id(0) * LANES + LANE_INDEX, row_count - 1);                       \
    const Probe probe = {inputs, constants, table, outputs, input_count, output_count, row};                     \
    name##_body(&probe);                                                                                         \
  }                                                                                                              \
  INLINE void name##_body(const Probe* p)
