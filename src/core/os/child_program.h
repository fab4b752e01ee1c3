// Another program, whose standard output is read.
#pragma once

#include <cstdio>
#include <filesystem>
#include <span>
#include <string>

namespace raykiln {

class ChildProgram {
 public:
  // Throws std::system_error.
  ChildProgram(const std::filesystem::path& program, const std::string& argument);
  // Ends it, if it has not ended.
  ~ChildProgram();
  ChildProgram(const ChildProgram&) = delete;
  ChildProgram& operator=(const ChildProgram&) = delete;

  // False if the output ends first.
  bool read(std::span<std::byte> bytes);

 private:
  int process_ = 0;
  std::FILE* output_ = nullptr;
};

}  // namespace raykiln
