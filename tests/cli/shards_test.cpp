#include "cli/placement.h"
#include "core/os/process.h"
#include "formats/options/values.h"
#include "support/catch.h"
#include "support/errors.h"
#include "support/workplace.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// "2/4@1" for shard 2 of 4 and rank 1 on its node, or else the message. `variables` is as in "A=1 B=2", where
// ARRAY_ is short for SLURM_ARRAY_TASK_.
std::string place_in(std::string_view flag, std::string_view variables) {
  std::map<std::string, std::string> values;
  for (const std::string& word : words(replace_all(std::string(variables), "ARRAY_", "SLURM_ARRAY_TASK_")))
    values.emplace(split(word, '=')[0], split(word, '=')[1]);
  try {
    const Placement place = placement_from(flag, [&](const char* name) { return values[name]; });
    return concat(place.shard.index, "/", place.shard.count, "@", place.rank_on_node);
  } catch (const BadValue& fault) {
    return fault.what();
  }
}

// Runs a recipe of docs/recipes on the room, and compares its picture with a single render's.
void check_recipe(const std::string& script) {
  const Workplace place;
  const std::filesystem::path binary = RAYKILN_BINARY;
  const Launch launch{place.path(),
                      {{"PATH", concat(binary.parent_path().string(), ":", environment_variable("PATH"))},
                       {"PARTS", "3"},
                       {"OMPI_ALLOW_RUN_AS_ROOT", "1"},
                       {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
                       {"OMPI_MCA_rmaps_base_oversubscribe", "1"},
                       {"PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe"}}};
  place.succeed(room_command + " --spp 9 -o single.pfm");
  // The name is full of characters that are special to the shell, GNU parallel, Slurm or raykiln.
  const std::string image = "-take ##/{stem} {} {#} %a $x's.pfm";
  place.write(image + ".parts/7.part.rkfilm", "from a run of more parts");
  const Outcome outcome =
      Process({source_path("docs/recipes/" + script), image, "scenes/room.json", "--size", "37x23", "--spp", "9"},
              launch)
          .wait();
  CAPTURE(outcome.errors);
  REQUIRE(outcome.code == 0);
  CHECK(place.same(image, "single.pfm"));
}

}  // namespace

TEST_CASE("shards merged in any order equal the single render") {
  const Workplace place;
  const std::string command =
      room_command + GENERATE(" --spp 9 --tonemap neutral --exposure 1", " --noise 0.1 --aov depth");
  place.succeed(command + " -o single.exr -o single.png");
  for (const char* shard : {"0/3", "1/3", "2/3"}) place.succeed(command + " -o {shard}.rkfilm --shard " + shard);
  for (const std::string order : {"0.rkfilm 1.rkfilm 2.rkfilm", "2.rkfilm 0.rkfilm 1.rkfilm"}) {
    place.succeed("merge " + order + " -o merged.exr -o merged.png -o whole.rkfilm");
    CHECK(place.same("merged.exr", "single.exr"));
    CHECK(place.same("merged.png", "single.png"));
  }
  CHECK(place.stats_of(command + " --checkpoint whole.rkfilm -o again.exr").number("paths") == 0);
}

TEST_CASE("there may be more shards than tiles") {
  const Workplace place;
  for (const std::string shard : {"0/2", "1/2"})
    place.succeed("render scenes/grey.json -o {shard}.rkfilm --shard " + shard);
  CHECK(place.succeed("merge 1.rkfilm 0.rkfilm -o -").output == place.succeed("render scenes/grey.json -o -").output);
}

TEST_CASE("merging refuses mismatched or repeated parts and names missing ones") {
  const Workplace place;
  const std::string command = room_command + " --spp 1 ";
  for (const char* flags : {"--shard 1/6 -o 1.rkfilm", "--shard 2/6 -o 2.rkfilm", "--shard 3/6 --seed 1 -o seed.rkfilm",
                            "--shard 3/5 -o count.rkfilm", "--shard 3/6 --spp 2 -o spp.rkfilm"})
    place.succeed(command + flags);
  const std::pair<const char*, const char*> cases[] = {{"2.rkfilm", "missing: 0,3-5"},
                                                       {"1.rkfilm", "repeats shard 1 of 6"},
                                                       {"seed.rkfilm", "--seed is 0 there and 1 here"},
                                                       {"count.rkfilm", "6 shards there and 5 here"},
                                                       {"spp.rkfilm", "--spp 1 there and --spp 2 here"},
                                                       {"scenes/room.json", "not a checkpoint"}};
  for (const auto& one : cases) {
    const Outcome outcome = place.run(concat("merge 1.rkfilm ", one.first, " -o a.png"));
    CHECK(outcome.code == 3);
    CHECK(contains(outcome.errors, one.second));
  }
  CHECK(!place.has("a.png"));
  CHECK(place.run(command + "--shard 0/2 -o a.png").code == 2);
  CHECK(place.run(command + "--shard auto -o a.rkfilm", {.environment = {{"PMI_RANK", "0"}, {"PMI_SIZE", "2"}}}).code ==
        2);
}

TEST_CASE("a sequence is sharded by frame") {
  const Workplace place;
  place.succeed(room_command + " --spp 1 --turntable 5 --shard 1/2 -o {shard}-##-{index}.png");
  CHECK(place.written() == Names{"1-01-1.png", "1-03-3.png"});

  const std::string one_frame = room_command + " --spp 1 --turntable 5 --frames 2 ";
  for (const char* shard : {"0/2", "1/2"}) place.succeed(one_frame + "--aov id -o {shard}.rkfilm --shard " + shard);
  CHECK((place.succeed("merge 0.rkfilm 1.rkfilm -o -").output == place.succeed(one_frame + "-o -").output));
}

TEST_CASE("a shard reads its place from Slurm or MPI") {
  CHECK(place_in("2/4", "SLURM_LOCALID=1") == "2/4@1");
  CHECK(place_in("auto", "ARRAY_ID=2 ARRAY_MIN=0 ARRAY_MAX=3 ARRAY_COUNT=4 SLURM_PROCID=0 SLURM_NTASKS=1") == "2/4@0");
  CHECK(place_in("auto/8", "ARRAY_ID=5 ARRAY_MIN=2 ARRAY_MAX=5 ARRAY_COUNT=2") == "5/8@0");
  CHECK(place_in("auto", "SLURM_JOB_ID=9 SLURM_STEP_ID=0 SLURM_PROCID=0 SLURM_NTASKS=8 SLURM_STEP_NUM_TASKS=4") ==
        "0/4@0");
  CHECK(place_in("auto", "SLURM_PROCID=3 SLURM_NTASKS=4 SLURM_LOCALID=1") == "3/4@1");
  CHECK(
      place_in(
          "auto",
          "SLURM_PROCID=0 SLURM_NTASKS=2 OMPI_COMM_WORLD_RANK=5 OMPI_COMM_WORLD_SIZE=6 OMPI_COMM_WORLD_LOCAL_RANK=2") ==
      "5/6@2");
  CHECK(place_in("auto/2", "PMI_RANK=1 PMI_SIZE=2 MPI_LOCALRANKID=1") == "1/2@1");
}

TEST_CASE("a shard does not guess its place") {
  CHECK(contains(place_in("4/4", ""), "0 to 3"));
  CHECK(contains(place_in("auto", ""), "neither Slurm nor"));
  CHECK(contains(place_in("auto", "ARRAY_ID=1 ARRAY_MIN=1 ARRAY_MAX=4 ARRAY_COUNT=4"), "--array=0-"));
  CHECK(contains(place_in("auto/4", "ARRAY_ID=1 ARRAY_MIN=1 ARRAY_MAX=4 ARRAY_COUNT=4"), "--array=0-3"));
  CHECK(contains(place_in("auto", "ARRAY_ID=0 ARRAY_MIN=0 ARRAY_MAX=5 ARRAY_COUNT=2"), "auto/N"));
  CHECK(contains(place_in("auto", "ARRAY_ID=0 ARRAY_MIN=0 ARRAY_MAX=1 ARRAY_COUNT=2 SLURM_PROCID=1 SLURM_NTASKS=2"),
                 "either way"));
  CHECK(contains(place_in("auto", "SLURM_JOB_ID=9 SLURM_PROCID=0 SLURM_NTASKS=4"), "srun"));
  CHECK(contains(place_in("auto/3", "PMI_RANK=1 PMI_SIZE=2"), "PMI_SIZE is 2"));
}

TEST_CASE("the recipe for mpirun gives the single render") {
  SKIP_UNLESS(is_installed("mpirun"), "mpirun is not installed");
  check_recipe("mpirun.sh");
}

TEST_CASE("the recipe for GNU parallel gives the single render") {
  SKIP_UNLESS(is_installed("parallel"), "GNU parallel is not installed");
  check_recipe("parallel.sh");
}
