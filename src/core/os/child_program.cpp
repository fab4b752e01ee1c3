#include "core/os/child_program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>

namespace raykiln {

ChildProgram::ChildProgram(const std::filesystem::path& program, const std::string& argument) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  char* const arguments[] = {const_cast<char*>(program.c_str()), const_cast<char*>(argument.c_str()), nullptr};
  const int failure = posix_spawn(&process_, program.c_str(), &actions, nullptr, arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (failure != 0) {
    close(ends[0]);
    throw std::system_error(failure, std::generic_category(), "cannot run " + program.string());
  }
  output_ = fdopen(ends[0], "rb");
}

ChildProgram::~ChildProgram() {
  if (waitpid(process_, nullptr, WNOHANG) == 0 && kill(process_, SIGKILL) == 0) waitpid(process_, nullptr, 0);
  std::fclose(output_);
}

bool ChildProgram::read(std::span<std::byte> bytes) {
  return bytes.empty() || std::fread(bytes.data(), bytes.size(), 1, output_) == 1;
}

}  // namespace raykiln
