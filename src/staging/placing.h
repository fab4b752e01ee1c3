// Opens the files that a document places, and settles what it leaves open: which way is up, and how they look.
#pragma once

#include "formats/document.h"
#include "staging/scene_recipe.h"

namespace raykiln {

// Takes the document's scene into the recipe, too.
void place_files(Document& document, SceneRecipe& recipe);

}  // namespace raykiln
