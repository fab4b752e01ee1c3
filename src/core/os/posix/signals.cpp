#include <pthread.h>
#include <csignal>
#include <thread>

#include "core/os/signals.h"

namespace raykiln {

// Drivers built on LLVM put in handlers of their own at any time. Blocked signals never reach them.
void handle_signals() {
  sigset_t stopping;
  sigemptyset(&stopping);
  for (const int number : {SIGINT, SIGTERM}) sigaddset(&stopping, number);
  // nohup starts a job with SIGHUP ignored, and it has to stay so.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaddset(&stopping, SIGHUP);

  sigset_t blocked = stopping;
  for (const int number : {SIGHUP, SIGPIPE, SIGXFSZ}) sigaddset(&blocked, number);
  pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) std::signal(number, SIG_DFL);
  std::thread([stopping] {
    for (int number = 0; sigwait(&stopping, &number) == 0;) take_signal(number);
  }).detach();
}

}  // namespace raykiln
