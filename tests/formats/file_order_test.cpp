#include "formats/file_order.h"

#include <algorithm>

#include "core/text.h"
#include "support/catch.h"

using namespace raykiln;

TEST_CASE("Files play in the order of the times or counters in their names") {
  const std::string names = GENERATE(
      "t_0.0.csv t_0.05.csv t_0.1.csv t_0.15.csv t_1.csv t_10.5.csv", "t0.25.xyz t0.5.xyz t0.75.xyz t_end.xyz",
      "t_5e-05.csv t_0.0001.csv t_1e-3.csv t_0.5.csv t_1E+02.csv", "t_-10.csv t_-1.5.csv t_-0.25.csv t_0.csv t_2.csv",
      "t-2.csv t-1.csv t0.csv t1.csv", "t-1.csv t+0.csv t+1.csv", "a/-1/p.csv a/0.05/p.csv a/0.1/p.csv",
      "dump.9.gz dump.10.gz dump.100.gz", "dump.0.25.gz dump.0.5.gz", "run.1.2 run.1.9 run.1.10 run.2.1",
      "run.1.9 run.1.11 run.2.1", "step_1.9.xyz step_1.10.xyz", "run.2.0.05 run.2.0.1", "f-1.ply f-2.ply f-10.ply",
      "2024-01-31.csv 2024-02-01.csv", "n9007199254740992 n9007199254740993", "f1.csv f02.csv f003.csv");
  const auto parts = split(names, ' ');
  const std::vector<std::filesystem::path> expected(parts.begin(), parts.end());
  std::vector<std::filesystem::path> files(expected.rbegin(), expected.rend());
  sort_by_numbers(files);
  CHECK(files == expected);
}
