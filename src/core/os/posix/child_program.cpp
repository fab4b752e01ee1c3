#include "core/os/child_program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS does not declare it

namespace raykiln {

struct ChildProgram::Process {
  pid_t id = 0;
  std::FILE* socket = nullptr;
};

// A socket serves both ways, and unlike a pipe it can be written without risking SIGPIPE.
ChildProgram::ChildProgram(const std::filesystem::path& program, const std::vector<std::string>& arguments)
    : process_(std::make_unique<Process>()) {
#ifdef SOCK_CLOEXEC  // without it, a child that another thread starts just now may inherit the socket
  constexpr int socket_type = SOCK_STREAM | SOCK_CLOEXEC;
#else
  constexpr int socket_type = SOCK_STREAM;
#endif
  int ends[2];
  if (socketpair(AF_UNIX, socket_type, 0, ends) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO}) posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
  std::vector<char*> words{const_cast<char*>(program.c_str())};
  for (const std::string& argument : arguments) words.push_back(const_cast<char*>(argument.c_str()));
  words.push_back(nullptr);
  const int failure = posix_spawnp(&process_->id, program.c_str(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (failure != 0) {
    close(ends[0]);
    throw std::system_error(failure, std::generic_category(), "cannot run " + program.string());
  }
  process_->socket = fdopen(ends[0], "rb");
}

ChildProgram::~ChildProgram() {
  if (process_->id != 0 && waitpid(process_->id, nullptr, WNOHANG) == 0 && kill(process_->id, SIGKILL) == 0)
    waitpid(process_->id, nullptr, 0);
  std::fclose(process_->socket);
}

bool ChildProgram::read(std::span<std::byte> bytes) {
  return bytes.empty() || std::fread(bytes.data(), bytes.size(), 1, process_->socket) == 1;
}

bool ChildProgram::write(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(fileno(process_->socket), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes = bytes.subspan(size_t(sent));
  }
  return true;
}

bool ChildProgram::finish() {
  shutdown(fileno(process_->socket), SHUT_WR);
  int status = -1;
  while (waitpid(process_->id, &status, 0) < 0 && errno == EINTR) continue;
  process_->id = 0;
  return status == 0;
}

}  // namespace raykiln
