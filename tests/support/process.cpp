#include "support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <iterator>

#include "core/os/files.h"
#include "support/errors.h"

namespace raykiln::test {
namespace {

std::map<std::string, std::string> read_environment() {
  std::map<std::string, std::string> variables;
  for (char** entry = environ; *entry != nullptr; entry++)
    if (const char* equals = std::strchr(*entry, '=')) variables[std::string(*entry, equals - *entry)] = equals + 1;
  variables["RAYKILN_CACHE_DIR"] = RAYKILN_TEST_CACHE_DIR;
  return variables;
}

// Taken at the start, because opening a device sets variables that would overrule a child's --threads.
const auto own_environment = read_environment();

Words environment_of(const Launch& launch) {
  auto variables = launch.environment;
  variables.insert(own_environment.begin(), own_environment.end());
  Words entries;
  for (const auto& [name, value] : variables)
    if (!value.empty()) entries.push_back(name + "=" + value);
  return entries;
}

std::vector<char*> pointers_to(const Words& list) {
  std::vector<char*> pointers(list.size() + 1);
  for (size_t i = 0; i < list.size(); i++) pointers[i] = const_cast<char*>(list[i].c_str());
  return pointers;
}

double seconds_of(timeval time) { return double(time.tv_sec) + 1e-6 * double(time.tv_usec); }

}  // namespace

Words words(std::string_view text) {
  std::istringstream stream{std::string(text)};
  return {std::istream_iterator<std::string>(stream), {}};
}

Process::Process(const Words& command, const Launch& launch) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, streams_.write("output", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, streams_.write("errors", "").c_str(), O_WRONLY, 0);
  if (!launch.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());

  // Whoever runs the tests may have signals ignored, as nohup does.
  sigset_t every_signal;
  sigfillset(&every_signal);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &every_signal);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

  const int error = posix_spawnp(&id_, command.at(0).c_str(), &actions, &attributes, pointers_to(command).data(),
                                 pointers_to(environment_of(launch)).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error(concat("cannot start ", command[0], ": ", std::strerror(error)));
}

Process::~Process() {
  if (id_ == 0) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

bool Process::await_message(std::string_view text) const {
  for (siginfo_t ended{}; ended.si_pid == 0; usleep(10'000)) {
    if (waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) != 0) break;
    if (contains(read_file(streams_ / "errors"), text)) return true;
  }
  return false;
}

void Process::send_signal(int number) const {
  if (id_ != 0) kill(id_, number);
}

Outcome Process::wait() {
  int status = 0;
  rusage usage{};
  if (id_ == 0 || wait4(id_, &status, 0, &usage) != id_) throw std::runtime_error("there is no process to wait for");
  id_ = 0;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read_file(streams_ / "output"),
          read_file(streams_ / "errors"), seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime)};
}

Process start_raykiln(const Words& arguments, const Launch& launch) {
  Words command = launch.wrapper;
  command.emplace_back(RAYKILN_BINARY);
  command.insert(command.end(), arguments.begin(), arguments.end());
  return Process(command, launch);
}

Outcome run_raykiln(const Words& arguments, const Launch& launch) { return start_raykiln(arguments, launch).wait(); }

bool is_installed(const std::string& program) {
  return Process({"sh", "-c", "command -v \"$0\"", program}).wait().code == 0;
}

}  // namespace raykiln::test
