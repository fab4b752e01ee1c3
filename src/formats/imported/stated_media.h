// Mitsuba and pbrt state the media on the two sides of each surface. Some scenes can say the same more cheaply.
#pragma once

#include "formats/document.h"

namespace raykiln {

// Keeps the anisotropy off -1 and 1, and the coefficients within range. Returns its place in the scene's list.
uint32_t add_medium(Scene& scene, Medium medium);

// Where all media only absorb, evenly and within glass, they become the glass's absorption. Where all are grids, each
// within an invisible box of its own, they stand free and the boxes go. Small linked meshes may be opened for that.
void simplify_media(Document& document, const ReadContext& context);

// Whether there are media, and none of them stands for a model of what lies below a surface. Such a model takes one
// bounce of the depth, where its medium needs hundreds.
bool has_only_stated_media(const Scene& scene);

}  // namespace raykiln
