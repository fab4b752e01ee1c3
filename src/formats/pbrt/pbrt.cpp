#include "formats/pbrt/pbrt.h"

#include "formats/file_limits.h"
#include "formats/pbrt/interpreter.h"
#include "formats/pbrt/parser.h"

namespace raykiln {
namespace pbrt {
namespace {

// Hands the statements of a file, and of those that it includes, to the interpreter.
class FileWalker {
 public:
  FileWalker(Reading& reading, Interpreter& interpreter) : reading_(reading), interpreter_(interpreter) {}

  // The statements point to their file's name, which the walker keeps.
  void walk(const std::filesystem::path& file, std::string_view text) {
    Parser parser(*names_.insert(file.string()).first, text);
    while (std::optional<Statement> statement = parser.next()) {
      if (statement->keyword == "Include" || statement->keyword == "Import")
        include(*statement);
      else
        interpreter_.run(*std::move(statement));
    }
  }

 private:
  void include(const Statement& statement) {
    const std::filesystem::path& file = reading_.linked_file(statement, statement.names[0]);
    std::error_code unknown;
    const std::filesystem::path identity = std::filesystem::canonical(file, unknown);
    if (std::ranges::count(open_, identity) > 0) throw statement.error(file.string(), " includes itself");
    if (open_.size() == file_limits::pbrt_depth)
      throw statement.error("files include each other deeper than the limit of ", file_limits::pbrt_depth);
    const std::string text = read_text(file);
    // A few small files that each include the next twice would otherwise never end.
    if (!seen_.insert(identity).second)
      repeated_bytes_ += std::max<uint64_t>(text.size(), file_limits::pbrt_least_include_bytes);
    if (repeated_bytes_ > file_limits::pbrt_repeated_bytes)
      throw statement.error("files that are included again pass the limit of ",
                            format_bytes(file_limits::pbrt_repeated_bytes), "; use ObjectInstance");

    open_.push_back(identity);
    if (statement.keyword == "Import") interpreter_.open_block(statement);
    walk(file, text);
    if (statement.keyword == "Import") interpreter_.close_block(statement);
    open_.pop_back();
  }

  Reading& reading_;
  Interpreter& interpreter_;
  std::vector<std::filesystem::path> open_;
  std::set<std::filesystem::path> seen_;
  std::set<std::string> names_;
  uint64_t repeated_bytes_ = 0;
};

}  // namespace
}  // namespace pbrt

bool looks_like_pbrt(const FileHead& head) {
  const std::string_view row = head.first_row();
  return pbrt::is_directive(row.substr(0, row.find_first_of(" \t\"["))) &&
         head.bytes.find("WorldBegin") != std::string::npos;
}

Document read_pbrt_scene(const std::filesystem::path& path, const SceneChanges& changes, const ReadContext& context) {
  pbrt::Reading reading(path, context);
  reading.document.settings.view.up = settings_from(changes.flags).view.up;
  pbrt::Interpreter interpreter(reading);
  const std::string text = pbrt::read_text(path);
  // Only pbrt 3 ends its world. The type of the film overrules this.
  reading.is_v3 = text.find("WorldEnd") != std::string::npos;
  pbrt::FileWalker walker(reading, interpreter);
  walker.walk(reading.path, text);
  interpreter.finish();
  apply_flags(changes.flags, reading.document.settings);
  return std::move(reading.document);
}

}  // namespace raykiln
