#include "core/os/files.h"

#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <future>

#include "support/catch.h"
#include "support/errors.h"
#include "support/files.h"

using namespace raykiln;
using namespace raykiln::test;
namespace fs = std::filesystem;

static auto entry_count(const fs::path& folder) { return std::distance(fs::directory_iterator(folder), {}); }

TEST_CASE("a write creates missing folders and leaves only its file") {
  const TempFolder folder;
  write_file_atomically(folder / "a/b/out.txt", "first");
  write_file_atomically(folder / "a/b/out.txt", "second");
  CHECK(read_file(folder / "a/b/out.txt") == "second");
  CHECK(entry_count(folder / "a/b") == 1);
}

TEST_CASE("a write that fails midway keeps the old file") {
  const TempFolder folder;
  const fs::path file = folder.write("out.txt", "old");
  rlimit original{};
  getrlimit(RLIMIT_FSIZE, &original);
  const rlimit small{1000, original.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const auto message = error_message(ExitCode::output, [&] { write_file_atomically(file, std::string(5000, 'x')); });
  setrlimit(RLIMIT_FSIZE, &original);
  CHECK(contains(message, "out.txt"));
  CHECK(read_file(file) == "old");
  CHECK(entry_count(folder.path()) == 1);
}

TEST_CASE("a write goes through a symbolic link") {
  const TempFolder folder;
  fs::create_symlink(folder.write("real.txt", "old"), folder / "link.txt");
  write_file_atomically(folder / "link.txt", "new");
  CHECK(read_file(folder / "real.txt") == "new");
}

TEST_CASE("unwritable paths are named and the check leaves nothing behind") {
  const TempFolder folder;
  const fs::path file = folder.write("file", "");
  CHECK(contains(error_message(ExitCode::output, [&] { check_writable(file / "x.png"); }), "x.png"));
  CHECK(contains(error_message(ExitCode::output, [&] { check_writable(folder.path()); }), "directory"));
  check_writable(folder / "x.png");
  CHECK(entry_count(folder.path()) == 1);
}

TEST_CASE("a write goes through a link to a file that does not exist yet") {
  const TempFolder folder;
  fs::create_symlink("real", folder / "link");
  write_file_atomically(folder / "missing/../link", "a");
  CHECK(read_file(folder / "real") == "a");
  CHECK(fs::is_symlink(folder / "link"));
}

TEST_CASE("a missing file is an input error") {
  CHECK(contains(error_message(ExitCode::input, [] { read_file("/no/such/file"); }), "/no/such/file"));
}

TEST_CASE("a device is not read and a pipe only up to its limit") {
  CHECK(contains(error_message(ExitCode::input, [] { read_file("/dev/zero"); }), "it is a device"));
  const auto through_a_pipe = [](const std::string& bytes) {
    const TempFolder folder;
    REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
    const auto writing = std::async(std::launch::async, [&] { folder.write("pipe", bytes); });
    return read_file(folder / "pipe", 4);
  };
  CHECK(through_a_pipe("four") == "four");
  CHECK(contains(error_message(ExitCode::input, [&] { through_a_pipe("five!"); }), "limit of 4 bytes"));
}
