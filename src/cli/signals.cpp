#include "cli/signals.h"

#include <unistd.h>

#include <csignal>

#include "core/files.h"

namespace raykiln {
namespace {

void stop(int signal_number) {
  abandon_pending_write();
  _exit(128 + signal_number);
}

}  // namespace

void install_signal_handlers() {
  // nohup starts a job with SIGHUP ignored, and it has to stay so.
  static const bool ignores_hangup = std::signal(SIGHUP, SIG_IGN) == SIG_IGN;
  std::signal(SIGHUP, ignores_hangup ? SIG_IGN : stop);
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, stop);
  for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
}

}  // namespace raykiln
