// Random numbers that depend only on the seed, the pixel, the sample's index and the dimension.
#include "math/functions.cl"

// A bijective mix with the constants of Wellons's lowbias32, for one lane or for all.
#define MIX_BITS(x) (x = (x ^ (x >> 16)) * 0x7feb352du, x = (x ^ (x >> 15)) * 0x846ca68bu, x ^= x >> 16)
INLINE Uint hash(Uint x) { return MIX_BITS(x); }

INLINE Uint reverse_bits(Uint x) {
#if NVIDIA_PTX
  __asm__("brev.b32 %0, %0;" : "+r"(x));
  return x;
#else
  x = (x << 16) | (x >> 16);
  x = ((x & 0x00ff00ffu) << 8) | ((x >> 8) & 0x00ff00ffu);
  x = ((x & 0x0f0f0f0fu) << 4) | ((x >> 4) & 0x0f0f0f0fu);
  x = ((x & 0x33333333u) << 2) | ((x >> 2) & 0x33333333u);
  return ((x & 0x55555555u) << 1) | ((x >> 1) & 0x55555555u);
#endif
}

// Flips each bit by a hash of the bits below it, which is Owen's scramble of a bit-reversed number
// (Laine and Karras 2011, with Vegdahl's constants).
INLINE Uint scramble_reversed(Uint x, Uint seed) {
  x ^= x * 0x3d20adeau;
  x = (x + seed) * ((seed >> 16) | 1u);
  x ^= x * 0x05526c56u;
  return x ^ (x * 0x53a22864u);
}

// Sobol's second dimension, bit-reversed. Its matrix is Pascal's triangle mod 2, which factors into five steps.
INLINE Uint second_sobol_reversed(Uint index) {
  index ^= (index >> 1) & 0x55555555u;
  index ^= (index >> 2) & 0x33333333u;
  index ^= (index >> 4) & 0x0f0f0f0fu;
  index ^= (index >> 8) & 0x00ff00ffu;
  return index ^ (index >> 16);
}

INLINE Float unit_interval(Uint bits) { return to_float(bits >> 8) * 0x1p-24f; }

typedef struct {
  Uint pixel_key;
  Uint index;
} Sampler;

INLINE Uint pixel_key(Uint pixel, uint seed) { return hash(hash(pixel) ^ hash((Uint)(seed + 0x632be5abu))); }

// What the numbers of a path's vertex are for. The camera is vertex 0.
enum Dimension {
  DIMENSION_PIXEL = 0,
  DIMENSION_LENS = 1,
  DIMENSION_SCATTER = 0,
  DIMENSION_LIGHT = 1,
  DIMENSION_SCATTER_EXTRA = 2,
  DIMENSION_LIGHT_EXTRA = 3,
  DIMENSION_ROULETTE = 4,
  DIMENSION_OPACITY = 5,
  DIMENSION_SHADOW_OPACITY = 6,
  DIMENSIONS_PER_VERTEX = 7,
  // These borrow the dimensions of vertices deeper than any path goes.
  DIMENSION_MIX = DIMENSIONS_PER_VERTEX << 24,
  DIMENSION_CATCHER = DIMENSION_MIX - 1,
  DIMENSION_LIGHT_ROULETTE = DIMENSION_MIX + 1,
  DIMENSION_PHOTON,
  DIMENSION_MEDIUM,
  DIMENSION_PIVOT,
  DIMENSION_VOLUME,
};

INLINE Uint dimension_key(Sampler sampler, Uint vertex, uint dimension) {
  return vertex * (DIMENSIONS_PER_VERTEX * 0x9e3779b9u) + (dimension * 0x9e3779b9u + sampler.pixel_key);
}

INLINE Uint random_bits(Sampler sampler, Uint vertex, uint dimension) {
  return hash(sampler.index * 0x2c9277b5u + dimension_key(sampler, vertex, dimension));
}

// Independent under either sampler, for decisions that gain little from being stratified.
INLINE Float random_1d(Sampler sampler, Uint vertex, uint dimension) {
  return unit_interval(random_bits(sampler, vertex, dimension));
}

INLINE Vec2 sample_2d(Sampler sampler, Uint vertex, uint dimension) {
  if (!SOBOL) {
    // One multiplication more makes the pair a point of a lattice with 2^32 evenly spread points.
    const Uint bits = random_bits(sampler, vertex, dimension);
    return (Vec2){unit_interval(bits), unit_interval(bits * 0x915f77f5u)};
  }
  // Every pair is Sobol's first two dimensions, with its own order of points and its own scramble (Burley 2020).
  const Uint order_seed = hash(dimension_key(sampler, vertex, dimension));
  const Uint x_seed = hash(order_seed), y_seed = hash(~order_seed);
  const Uint index = reverse_bits(scramble_reversed(reverse_bits(sampler.index), order_seed));
  return (Vec2){unit_interval(reverse_bits(scramble_reversed(index, x_seed))),
                unit_interval(reverse_bits(scramble_reversed(second_sobol_reversed(index), y_seed)))};
}

// One word from which any number of surfaces each make their own draw. Under Sobol it keeps the low byte of the index,
// so that each surface's draws are stratified among 256 samples.
INLINE Uint opacity_key(Sampler sampler, Uint vertex, uint dimension) {
  if (!SOBOL) return random_bits(sampler, vertex, dimension);
  return random_bits((Sampler){sampler.pixel_key, sampler.index >> 8}, vertex, dimension) << 8 | (sampler.index & 255u);
}

// For the AOVs' central ray: this key stops a ray at whatever is at least half opaque.
#define STEADY_KEY 0xffffffffu
#ifndef HAS_STEADY_KEY
#define HAS_STEADY_KEY 0
#endif

INLINE Float opacity_draw(Uint key, Uint surface) {
  const Uint order_seed = hash((key >> 8) + surface * 0x9e3779b9u);
  const Uint index = reverse_bits(scramble_reversed(reverse_bits(key & 255u), order_seed));
  const Float draw = unit_interval(reverse_bits(scramble_reversed(index, hash(order_seed))));
  return HAS_STEADY_KEY ? (key == STEADY_KEY ? (Float)0.495f : draw) : draw;
}

// After a number has made a choice by falling into [start, start + width), what is left of it is uniform again.
INLINE Float reuse(Float u, Float start, Float width) {
  return minimum(maximum(divide(u - start, width), 0.0f), BELOW_ONE);
}
