#pragma once

#include "formats/document.h"

namespace raykiln {

// What the document's settings ask for, or else its own, which it loses. The sun of a sky joins its lights.
Background take_background(Document& document);

// Whether the settings ask for a background that has no sun to place.
bool replaces_sky(const EnvironmentSettings& change);

// Whether the settings choose or change the background, rather than leave it to be chosen.
bool is_asked_for(const EnvironmentSettings& change);

}  // namespace raykiln
