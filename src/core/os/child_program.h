// Another program, whose standard input and output are ours to write and read.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace raykiln {

class ChildProgram {
 public:
  // A bare name is looked for in PATH. Throws std::system_error.
  ChildProgram(const std::filesystem::path& program, const std::vector<std::string>& arguments);
  // Ends it, if it has not ended.
  ~ChildProgram();
  ChildProgram(const ChildProgram&) = delete;
  ChildProgram& operator=(const ChildProgram&) = delete;

  // False if the output ends first.
  bool read(std::span<std::byte> bytes);
  // False if it no longer reads.
  bool write(std::span<const std::byte> bytes);
  // Closes its input, and waits for it. True if it has succeeded.
  bool finish();

 private:
  struct Process;
  std::unique_ptr<Process> process_;
};

}  // namespace raykiln
