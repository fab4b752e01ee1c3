// The named textures, materials or media of a scene. In pbrt 3 a block may give a name another meaning until its end,
// and in pbrt 4 a name may be used before it is defined.
#pragma once

#include <map>

#include "formats/pbrt/statement.h"

namespace raykiln::pbrt {

// A name that has no meaning, or none yet.
class Undefined : public Error {
 public:
  Undefined(const Statement& user, std::string_view kind, std::string_view name);
};

class Definitions {
 public:
  // `depth` counts the open blocks. The statement must outlive this.
  void define(const std::string& name, const Statement& definition, size_t depth);
  // From this statement on, names mean what they did before the blocks that are deeper than `depth`.
  void close_blocks(const Statement& end, size_t depth);
  // What the name means where `user` stands, or else its first meaning after that; null if it has none.
  const Statement* find(const std::string& name, const Statement& user) const;

 private:
  using History = std::map<uint64_t, const Statement*>;  // by the statement from which each holds
  struct Hidden {
    History* history;
    const Statement* definition;
    size_t depth;
  };

  std::map<std::string, History> histories_;
  std::vector<Hidden> hidden_;
};

}  // namespace raykiln::pbrt
