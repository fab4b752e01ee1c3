#include "core/os/signals.h"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "core/os/files.h"
#include "core/stopwatch.h"

namespace raykiln {
namespace {

std::atomic<int> received_signal = 0, deferrals = 0;

void await_signals(sigset_t signals) {
  int number = 0;
  sigwait(&signals, &number);
  received_signal = number;
  // Launchers such as `timeout` send a signal twice. Only a later one is somebody who will not wait.
  constexpr double patience = 2;
  for (const Stopwatch since_first; deferrals > 0 && since_first.seconds() < patience;) sigwait(&signals, &number);
  stop_if_requested();
}

}  // namespace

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
  std::thread(await_signals, stopping).detach();
}

DeferredStop::DeferredStop() { deferrals++; }

DeferredStop::~DeferredStop() {
  if (--deferrals == 0) stop_if_requested();
}

bool stop_is_requested() { return received_signal != 0; }

void stop_if_requested() {
  if (stop_is_requested()) exit_at_once(128 + received_signal);
}

void exit_at_once(int code) {
  abandon_pending_writes();
  _exit(code);
}

}  // namespace raykiln
