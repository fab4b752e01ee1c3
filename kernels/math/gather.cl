// Reading a different record in each lane. Every lane's index must be valid, masked off or not.
#include "math/vector.cl"

// One 16-byte row of a record.
typedef struct {
  Vec3 xyz;
  Float w;
} Row;

INLINE Row choose_row(Mask mask, Row a, Row b) { return (Row){choose(mask, a.xyz, b.xyz), mask ? a.w : b.w}; }

INLINE Float row_component(Row row, uint i) {
  return i == 0 ? row.xyz.x : i == 1 ? row.xyz.y : i == 2 ? row.xyz.z : row.w;
}

INLINE void set_row(Row* row, uint lane, float4 value) {
  set_float(&row->xyz.x, lane, value.x);
  set_float(&row->xyz.y, lane, value.y);
  set_float(&row->xyz.z, lane, value.z);
  set_float(&row->w, lane, value.w);
}

INLINE Row broadcast_row(const __global float* values) {
#if LANES == 1
  const float4 row = *(const __global float4*)values;
  return (Row){{row.x, row.y, row.z}, row.w};
#else
  return (Row){vec3(values[0], values[1], values[2]), values[3]};  // a CPU broadcasts straight from memory
#endif
}

// Loading whole rows and transposing them beats loading each field by itself.
#if LANES == 1
INLINE Row transpose_rows(float4 row) { return (Row){{row.x, row.y, row.z}, row.w}; }
#else
INLINE Row transpose_rows(Float a, Float b, Float c, Float d) {
  const Float xz_low = (Float)(a.even, b.even), xz_high = (Float)(c.even, d.even);
  const Float yw_low = (Float)(a.odd, b.odd), yw_high = (Float)(c.odd, d.odd);
  return (Row){
      {(Float)(xz_low.even, xz_high.even), (Float)(yw_low.even, yw_high.even), (Float)(xz_low.odd, xz_high.odd)},
      (Float)(yw_low.odd, yw_high.odd)};
}
#endif

// rows[i] for each lane, in any address space.
#if LANES == 1
#define TRANSPOSE_ROWS(rows, i) transpose_rows((rows)[i])
#elif LANES == 4
#define TRANSPOSE_ROWS(rows, i) transpose_rows((rows)[(i).s0], (rows)[(i).s1], (rows)[(i).s2], (rows)[(i).s3])
#elif LANES == 8
#define TWO_ROWS(rows, i) (float8)((rows)[(i).x], (rows)[(i).y])
#define TRANSPOSE_ROWS(rows, i) \
  transpose_rows(TWO_ROWS(rows, (i).s01), TWO_ROWS(rows, (i).s23), TWO_ROWS(rows, (i).s45), TWO_ROWS(rows, (i).s67))
#else
#define FOUR_ROWS(rows, i) (float16)((rows)[(i).x], (rows)[(i).y], (rows)[(i).z], (rows)[(i).w])
#define TRANSPOSE_ROWS(rows, i)                                                                      \
  transpose_rows(FOUR_ROWS(rows, (i).s0123), FOUR_ROWS(rows, (i).s4567), FOUR_ROWS(rows, (i).s89ab), \
                 FOUR_ROWS(rows, (i).scdef))
#endif

INLINE Row gather_row(const __global float4* rows, Uint i) { return TRANSPOSE_ROWS(rows, i); }

INLINE Float gather_float(const __global float* values, Uint i) {
#if LANES == 1
  return values[i];
#else
#define FOUR(a, b, c, d) values[i.a], values[i.b], values[i.c], values[i.d]
#if LANES == 4
  return (Float)(FOUR(s0, s1, s2, s3));
#elif LANES == 8
  return (Float)(FOUR(s0, s1, s2, s3), FOUR(s4, s5, s6, s7));
#else
  return (Float)(FOUR(s0, s1, s2, s3), FOUR(s4, s5, s6, s7), FOUR(s8, s9, sa, sb), FOUR(sc, sd, se, sf));
#endif
#undef FOUR
#endif
}

INLINE Uint gather_uint(const __global uint* values, Uint i) {
  return as_Uint(gather_float((const __global float*)values, i));
}

// The row of records[index] that starts at `field`: for one index, or for one in each lane.
#define BROADCAST_ROW(records, index, field) broadcast_row((const __global float*)&(records)[index].field)
#if LANES == 1
#define GATHER_ROW BROADCAST_ROW
#define GATHER_UINT(records, index, field) (records)[index].field
#else
#define GATHER_ROW(records, index, field) \
  gather_row((const __global float4*)&(records)->field, (index) * (uint)(sizeof *(records) / 16))
#define GATHER_UINT(records, index, field) \
  gather_uint((const __global uint*)&(records)->field, (index) * (uint)(sizeof *(records) / 4))
#endif

INLINE void scatter_row(__global float4* rows, Uint i, Row row, Mask lanes) {
  FOR_EACH_LANE(lane, lanes) {
    rows[uint_at(i, lane)] = (float4)(float_at(row.xyz.x, lane), float_at(row.xyz.y, lane), float_at(row.xyz.z, lane),
                                      float_at(row.w, lane));
  }
}

// The index in the lanes of the mask, and in the others one that is safe to read.
INLINE Uint index_where(Mask mask, Uint index) { return mask ? index : (Uint)0; }
