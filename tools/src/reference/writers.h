// The help in the languages of man and of the shells.
#pragma once

#include <string>

#include "help.h"

namespace raykiln {

std::string man_page(const ProgramHelp& program);
std::string bash_completion(const ProgramHelp& program);
std::string zsh_completion(const ProgramHelp& program);
std::string fish_completion(const ProgramHelp& program);

}  // namespace raykiln
