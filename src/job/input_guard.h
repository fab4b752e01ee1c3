// Keeps outputs off the files that a job's scenes read, by whatever path or link.
#pragma once

#include <set>

#include "core/os/files.h"
#include "job/job_options.h"

namespace raykiln {

class InputGuard {
 public:
  using Files = std::vector<std::filesystem::path>;

  // It starts with the files that the options name.
  explicit InputGuard(const JobOptions& options);

  void add(const Files& files);
  // The pictures of a data set. Only a PNG that says raykiln wrote it may be replaced.
  void add_photographs(const Files& files);

  // Throws a usage error if the file is among those that have been added.
  void check_known(const std::filesystem::path& output) const;

  // The same for all that any input reads. `all_files` lists those of the `open_input`. Finding them takes about as
  // long as reading the scenes, so that is left until an output exists already.
  void check(const std::filesystem::path& output, const std::string& open_input,
             const std::function<Files()>& all_files);

 private:
  void add_files_of(const std::string& input);

  const JobOptions& options_;
  std::set<FileId> files_, photographs_;
  std::set<std::string> known_inputs_;  // all of whose files have been added
  bool has_opened_all_ = false;
};

}  // namespace raykiln
