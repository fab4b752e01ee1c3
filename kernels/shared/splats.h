// A film that splats keeps its sums by cells, which lie between the centres of four pixels. Cell (x, y) has pixel (x,
// y) at its upper left, and the last column and row go on at the other edge of the picture.
#pragma once

// Where the nth sample lies in its cell, in 2^-32, from the reversed bits of n. It is the same in every cell, so that
// an even picture stays exactly even. The points are a lattice that is whole at each power of two (Cools et al. 2006).
#define SPLAT_ACROSS(reversed, seed) ((reversed) + ((seed)*0xc13fa9a9u + 0x6a09e667u))
#define SPLAT_DOWN(reversed, seed) ((reversed)*182667u + ((seed)*0x91e10da5u + 0x6a09e667u))
