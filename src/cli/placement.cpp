#include "cli/placement.h"

#include <optional>

#include "formats/options/values.h"

namespace raykiln {
namespace {

class Variables {
 public:
  explicit Variables(const Environment& environment) : environment_(environment) {}

  bool has(const char* name) const { return !environment_(name).empty(); }

  std::optional<uint32_t> number(const char* name) const {
    if (!has(name)) return std::nullopt;
    try {
      return whole_number_from(environment_(name), 0, UINT32_MAX - 1);
    } catch (const BadValue& fault) {
      throw BadValue(concat(name, ": ", fault.what()));
    }
  }

 private:
  const Environment& environment_;
};

struct Launcher {
  const char *rank, *size, *rank_on_node;
};

// MPI comes first: under mpirun in an allocation, Slurm's variables are those of its daemons.
constexpr Launcher launchers[] = {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_RANK"},
                                  {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE", "MV2_COMM_WORLD_LOCAL_RANK"},
                                  {"PMI_RANK", "PMI_SIZE", "MPI_LOCALRANKID"},
                                  {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_LOCALID"},
                                  {"SLURM_PROCID", "SLURM_NTASKS", "SLURM_LOCALID"}};

struct Rank {
  uint32_t rank, size;
  const Launcher* launcher;
};

std::optional<Rank> find_rank(const Variables& variables) {
  for (const Launcher& launcher : launchers) {
    const auto rank = variables.number(launcher.rank), size = variables.number(launcher.size);
    if (!rank || !size) continue;
    if (*rank >= *size || *size > most_shards)
      throw BadValue(concat(launcher.rank, " is ", *rank, ", but ", launcher.size, " is ", *size));
    return Rank{*rank, *size, &launcher};
  }
  return std::nullopt;
}

uint32_t rank_on_node(const Variables& variables) {
  for (const Launcher& launcher : launchers)
    if (const auto rank = variables.number(launcher.rank_on_node)) return *rank;
  return 0;
}

// An array's numbers are the shards' own. Any other array may be the part of a larger one that is being run again.
Shard shard_of_array(const Variables& variables, uint32_t task, std::optional<uint32_t> count) {
  const auto lowest = variables.number("SLURM_ARRAY_TASK_MIN"), highest = variables.number("SLURM_ARRAY_TASK_MAX");
  const auto tasks = variables.number("SLURM_ARRAY_TASK_COUNT");
  const uint32_t last = std::max(task, highest.value_or(0));
  if (count && last < *count) return {task, *count};
  if (count)
    throw BadValue(concat("the Slurm array goes up to ", last, ", but ", *count, " shards are numbered 0 to ",
                          *count - 1, "; submit it with --array=0-", *count - 1));
  if (lowest == 0u && highest == last && tasks == last + 1 && last < most_shards) return {task, last + 1};
  throw BadValue(
      "the Slurm array is not all of 0 to N-1, so the number of shards is not known. Submit it with --array=0-(N-1), "
      "or to run some of N shards again, use --shard auto/N");
}

Placement placement_from_launcher(const Variables& variables, std::optional<uint32_t> count) {
  const std::optional<Rank> rank = find_rank(variables);
  if (const auto task = variables.number("SLURM_ARRAY_TASK_ID")) {
    if (rank && rank->size > 1)
      throw BadValue(concat("this is a Slurm array of jobs with ", rank->size,
                            " tasks each, which could be split either way; give --shard I/N"));
    return {shard_of_array(variables, *task, count), 0, true};
  }
  if (!rank)
    throw BadValue(
        "neither Slurm nor an MPI launcher has said which part this is; start it with srun, an array or mpirun, or "
        "give --shard I/N");
  // A batch script runs once, yet looks like the first of its job's tasks.
  const bool is_batch_script = rank->launcher == std::end(launchers) - 1 && rank->rank == 0 &&
                               variables.has("SLURM_JOB_ID") && !variables.has("SLURM_STEP_ID");
  if (is_batch_script && rank->size > 1)
    throw BadValue(
        concat("this Slurm job has ", rank->size, " tasks, but only its script is running; start raykiln with srun"));
  if (count && *count != rank->size)
    throw BadValue(concat(*count, " shards were asked for, but ", rank->launcher->size, " is ", rank->size));
  return {{rank->rank, rank->size}, rank_on_node(variables), true};
}

}  // namespace

Placement placement_from(std::string_view text, const Environment& environment) {
  const std::vector<std::string_view> parts = split(text, '/');
  if (text != "auto" && parts.size() != 2) throw BadValue(concat("\"", text, "\" is not I/N, auto or auto/N"));
  const auto count = parts.size() == 2 ? std::optional(whole_number_from(parts[1], 1, most_shards)) : std::nullopt;
  if (parts[0] == "auto" || !count) return placement_from_launcher(Variables(environment), count);
  const uint32_t index = whole_number_from(parts[0], 0, most_shards);
  if (index >= *count)
    throw BadValue(concat(*count, " shards are numbered 0 to ", *count - 1, ", so there is no shard ", index));
  return {{index, *count}, rank_on_node(Variables(environment))};
}

}  // namespace raykiln
