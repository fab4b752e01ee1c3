// Running the raykiln binary, or another program, as a user would.
#pragma once

#include <sys/types.h>

#include <map>
#include <vector>

#include "support/files.h"

namespace raykiln::test {

using Words = std::vector<std::string>;

// Splits at blanks.
Words words(std::string_view text);

struct Launch {
  std::filesystem::path folder;                    // to work in; the tests' own when empty
  std::map<std::string, std::string> environment;  // changes to the tests' own; an empty value removes the variable
  Words wrapper;                                   // a program that runs the binary, such as oclgrind
};

struct Outcome {
  int code = 0;  // minus the signal's number for a process that was killed
  std::string output, errors;
  double cpu_seconds = 0;
};

// A program that has been started. It is killed if it outlives this object.
class Process {
 public:
  explicit Process(const Words& command, const Launch& launch = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // Waits until standard error holds this text. False if the process ends first.
  bool await_message(std::string_view text) const;
  void send_signal(int number) const;
  Outcome wait();

 private:
  TempFolder streams_;
  pid_t id_ = 0;
};

Process start_raykiln(const Words& arguments, const Launch& launch = {});
Outcome run_raykiln(const Words& arguments, const Launch& launch = {});

bool is_installed(const std::string& program);

}  // namespace raykiln::test
