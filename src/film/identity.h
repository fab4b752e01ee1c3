// What a film is a picture of: the scene's contents and the settings that affect samples, and never a path or a date.
#pragma once

#include <map>
#include <string>

#include "scene/shot.h"

namespace raykiln {

// Saved films hold these, so a name keeps its meaning, and whatever is added later must be left out at its default.
struct Identity {
  std::map<std::string, std::string> settings;  // by flag
  std::map<std::string, uint64_t> contents;     // a hash for each part of the scene
};

Identity identify(const Shot& shot);

// One number for all of it.
uint64_t fingerprint(const Identity& identity);

// As in "--seed is 1 there and 0 here; the materials differ". Empty where they are the same.
std::string describe_difference(const Identity& there, const Identity& here);

}  // namespace raykiln
