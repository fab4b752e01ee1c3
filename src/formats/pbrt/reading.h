// What all parts of the pbrt reader share.
#pragma once

#include <deque>
#include <set>

#include "formats/document.h"
#include "formats/linked_file.h"
#include "formats/pbrt/definitions.h"

namespace raykiln::pbrt {

class Reading {
 public:
  Reading(const std::filesystem::path& scene_file, const ReadContext& read_context)
      : path(scene_file), context(read_context), links_(scene_file, read_context) {}

  // Each message is given once, with the place of its first statement.
  template <class... Parts>
  void warn(const Statement& statement, const Parts&... parts) {
    warn_once(statement.file, statement.line, concat(parts...));
  }
  void warn_of_unused_parameters(const Statement& statement);

  // From the folder of the scene, as in pbrt, or else from that of the statement's own file. Throws if there is none.
  const std::filesystem::path& linked_file(const Statement& statement, const std::string& name);
  // A file of numbers and comments.
  std::vector<double> numbers_in_file(const Statement& statement, const std::string& name);

  // For a statement that later ones refer to.
  const Statement& keep(Statement statement) { return kept_.emplace_back(std::move(statement)); }

  const std::filesystem::path path;
  const ReadContext context;
  Document document;
  bool is_v3 = false;
  bool ignores_media = false;       // as its integrator does
  Color film_gain = Color::all(1);  // the lights carry it, so that it reaches every kind of output
  Definitions float_textures, spectrum_textures, materials, media;
  std::map<std::string, Color> spectrum_files;  // their colours, by name and use
  double triangles_beyond_ratio = 0;            // of those that subdivision has made

 private:
  void warn_once(std::string_view file, uint64_t line, const std::string& message);

  LinkFinder links_;
  std::map<std::pair<std::string_view, std::string>, std::filesystem::path> found_;
  std::set<std::string> said_;
  std::deque<Statement> kept_;
};

// Counts one more level of a recursion for as long as it lives.
class Nested {
 public:
  explicit Nested(size_t& depth) : depth_(++depth) {}
  Nested(const Nested&) = delete;
  ~Nested() { depth_--; }

 private:
  size_t& depth_;
};

// A whole file as UTF-8 with lines that end in LF.
std::string read_text(const std::filesystem::path& path);

}  // namespace raykiln::pbrt
