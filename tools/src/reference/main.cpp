// Writes the man page and the shell completions from the program's own help, so that they cannot fall behind it.
#include <exception>
#include <filesystem>
#include <iostream>

#include "core/os/files.h"
#include "writers.h"

using namespace raykiln;

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::cerr << "usage: raykiln_reference FOLDER\n";
    return 2;
  }
  const std::filesystem::path folder = argv[1];
  const ProgramHelp program = read_help();
  write_file_atomically(folder / "raykiln.1", man_page(program));
  write_file_atomically(folder / "raykiln.bash", bash_completion(program));
  write_file_atomically(folder / "_raykiln", zsh_completion(program));
  write_file_atomically(folder / "raykiln.fish", fish_completion(program));
  return 0;
} catch (const std::exception& error) {
  std::cerr << "raykiln_reference: " << error.what() << '\n';
  return 1;
}
