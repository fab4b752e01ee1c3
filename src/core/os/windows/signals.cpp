#include <windows.h>
#include <csignal>

#include "core/os/signals.h"

namespace raykiln {

void handle_signals() {
  const auto handler = [](DWORD event) -> BOOL {
    take_signal(event == CTRL_C_EVENT ? SIGINT : SIGTERM);
    // When its console closes, the process ends as soon as this returns.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
  };
  SetConsoleCtrlHandler(handler, TRUE);
}

}  // namespace raykiln
