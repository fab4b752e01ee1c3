#include "cli/console.h"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <iomanip>

#include "core/os/process.h"
#include "formats/text/text_encoding.h"

namespace raykiln {
namespace {

// Messages quote names from files, which must not be able to steer a terminal.
std::string without_control_codes(std::string_view text) {
  std::string shown;
  for (const std::string_view line : split(text, '\n')) shown += printable_utf8(line) + '\n';
  shown.pop_back();
  return shown;
}

}  // namespace

Console::Console() : is_terminal_(standard_error_is_terminal()) {}

void Console::configure(bool quiet, bool strict) {
  quiet_ = quiet;
  strict_ = strict;
}

void Console::erase_bar() {
  if (bar_is_shown_) std::fputs("\r\033[K", stderr);
  bar_is_shown_ = false;
}

void Console::print_line(const std::string& line) {
  const std::lock_guard lock(mutex_);
  erase_bar();
  std::fprintf(stderr, "raykiln: %s\n", without_control_codes(line).c_str());
}

void Console::error(const std::string& message) { print_line("error: " + message); }

void Console::warning(const std::string& message) {
  if (strict_) throw input_error(message, " (an error because of --strict)");
  notice("warning: " + message);
}

void Console::notice(const std::string& message) {
  if (!quiet_) print_line(message);
}

MessageSink Console::warnings() {
  return [this](const std::string& message) { warning(message); };
}

MessageSink Console::notices() {
  return [this](const std::string& message) { notice(message); };
}

void Console::end_progress() {
  const std::lock_guard lock(mutex_);
  in_progress_ = false;
  erase_bar();
}

void Console::progress(const std::string& label, uint64_t paths_done, double share) {
  const std::lock_guard lock(mutex_);
  if (!in_progress_) since_start_ = since_shown_ = {};
  in_progress_ = paths_done > 0 && share > 0 && share < 1;
  if (!in_progress_) return;
  // A log gets its first line soon, and then ever fewer.
  const double elapsed = since_start_.seconds(), log_interval = std::clamp(elapsed / 2, 2.0, 60.0);
  if (quiet_ || since_shown_.seconds() < (is_terminal_ ? 0.1 : log_interval)) return;
  since_shown_ = {};

  const std::string status = concat(std::setw(3), int(100 * share), " %, ", format_rate(double(paths_done) / elapsed),
                                    ", ", format_duration(std::ceil(elapsed * (1 - share) / share)), " left");
  if (!is_terminal_) return print_line(label + ": " + status);
  constexpr int bar_width = 30;
  const int filled = int(share * bar_width);
  std::fprintf(stderr, "\r[%s%s] %s\033[K", std::string(filled, '#').c_str(),
               std::string(bar_width - filled, '.').c_str(), status.c_str());
  bar_is_shown_ = true;
}

std::string format_duration(double seconds) {
  if (seconds < 60) return concat(std::setprecision(seconds < 1 ? 2 : 3), seconds, " s");
  const bool hours = seconds >= 3600;
  const auto small_units = int64_t(hours ? seconds / 60 : seconds);
  return concat(small_units / 60, hours ? " h " : " min ", std::setfill('0'), std::setw(2), small_units % 60,
                hours ? " min" : " s");
}

std::string format_rate(double paths_per_second) {
  constexpr const char* units[] = {" paths/s", " k paths/s", " M paths/s", " G paths/s"};
  size_t unit = 0;
  for (; paths_per_second >= 999.5 && unit + 1 < std::size(units); unit++) paths_per_second /= 1000;
  return concat(std::setprecision(3), paths_per_second, units[unit]);
}

void write_standard_output(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0)
    throw output_error("cannot write to standard output: ", std::strerror(errno));
}

}  // namespace raykiln
