// Carries out the statements of a pbrt scene, which change a state that blocks save and restore.
#pragma once

#include "formats/pbrt/view.h"
#include "formats/pbrt/world.h"

namespace raykiln::pbrt {

class Interpreter {
 public:
  explicit Interpreter(Reading& reading)
      : reading_(reading), images_(reading), media_(reading), world_(reading, images_, media_) {}

  // Any but Include and Import.
  void run(Statement statement);
  // What an imported file does to the state lasts only between these.
  void open_block(const Statement& begin);
  void close_block(const Statement& end);

  void finish();

 private:
  struct State {
    Transform to_world;
    bool moves_only_the_end = false;  // under ActiveTransform EndTime; only the start time is rendered
    ShapeState shapes;
    Transform to_our_colors;
    std::array<const Statement*, 5> defaults{};  // for each target of Attribute
  };
  struct Block {
    State saved;
    std::string keyword;
  };

  void prepare(Statement& statement);
  bool change_transform(const Statement& statement);
  bool change_state(Statement& statement);
  bool change_view(Statement& statement);
  void begin_world(const Statement& statement);
  void add_to_world(Statement statement);
  void define(Definitions& definitions, Statement statement);

  Reading& reading_;
  Images images_;
  Media media_;
  World world_;
  ViewStatements view_;
  const Statement* camera_media_ = nullptr;  // the MediumInterface in force at the Camera
  State state_;
  std::vector<Block> blocks_;
  std::map<std::string, Transform> coordinate_systems_;
  uint64_t statement_count_ = 0;
  bool is_in_world_ = false;
};

}  // namespace raykiln::pbrt
