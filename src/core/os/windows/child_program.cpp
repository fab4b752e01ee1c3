#include <mutex>

#include "core/os/child_program.h"
#include "core/os/windows/handle.h"

namespace raykiln {

namespace {

// As the C runtime splits it again: backslashes count double only before a quote.
std::string quoted_argument(const std::string& argument) {
  std::string text = "\"";
  size_t backslashes = 0;
  for (const char letter : argument) {
    if (letter == '"') text.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, '\\') + '"';
}

struct Pipe {
  explicit Pipe(bool child_reads) {
    HANDLE reading = nullptr, writing = nullptr;
    if (!CreatePipe(&reading, &writing, nullptr, 1 << 20)) throw std::system_error(last_error(), "cannot make a pipe");
    childs = owned(child_reads ? reading : writing), ours = owned(child_reads ? writing : reading);
    SetHandleInformation(childs.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }

  Handle childs = owned(nullptr), ours = owned(nullptr);
};

}  // namespace

struct ChildProgram::Process {
  Handle process, input, output;
};

ChildProgram::ChildProgram(const std::filesystem::path& program, const std::vector<std::string>& arguments) {
  std::string line = quoted_argument(program.string());
  for (const std::string& argument : arguments) line += ' ' + quoted_argument(argument);
  // A child inherits the pipes of any other that is being started.
  static std::mutex starting;
  const std::lock_guard lock(starting);
  Pipe input(true), output(false);
  STARTUPINFOA start{.cb = sizeof start,
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = input.childs.get(),
                     .hStdOutput = output.childs.get(),
                     .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION started;
  // In a group of its own, it is not ended by the Ctrl-C that has us save our work.
  if (!CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_NEW_PROCESS_GROUP, nullptr, nullptr, &start,
                      &started))
    throw std::system_error(last_error(), "cannot run " + program.string());
  CloseHandle(started.hThread);
  process_ = std::make_unique<Process>(Process{owned(started.hProcess), std::move(input.ours), std::move(output.ours)});
}

ChildProgram::~ChildProgram() {
  TerminateProcess(process_->process.get(), 1);
  WaitForSingleObject(process_->process.get(), INFINITE);
}

bool ChildProgram::read(std::span<std::byte> bytes) {
  constexpr size_t most_at_once = 1 << 20;
  for (DWORD count = 0; !bytes.empty(); bytes = bytes.subspan(count))
    if (!ReadFile(process_->output.get(), bytes.data(), DWORD(std::min(bytes.size(), most_at_once)), &count, nullptr))
      return false;
  return true;
}

bool ChildProgram::write(std::span<const std::byte> bytes) {
  return write_all(process_->input.get(), {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

bool ChildProgram::finish() {
  process_->input.reset();
  WaitForSingleObject(process_->process.get(), INFINITE);
  DWORD code = 1;
  return GetExitCodeProcess(process_->process.get(), &code) && code == 0;
}

}  // namespace raykiln
