#include "formats/mitsuba/tree.h"

#include <pugixml.hpp>

#include "formats/file_limits.h"
#include "formats/input.h"
#include "formats/mitsuba/definitions.h"
#include "formats/mitsuba/references.h"
#include "formats/mitsuba/scene_limits.h"
#include "formats/text/text_encoding.h"
#include "formats/text/word_reader.h"

namespace raykiln::mitsuba {
namespace {

namespace fs = std::filesystem;

// As from intIOR to int_ior.
std::string in_snake_case(std::string_view name) {
  const auto is_between = [](char letter, char first, char last) { return letter >= first && letter <= last; };
  std::string snake;
  for (size_t i = 0; i < name.size(); i++) {
    if (i > 0 && is_between(name[i - 1], 'a', 'z') && is_between(name[i], 'A', 'Z')) snake += '_';
    snake += name[i];
  }
  return lower_case(snake);
}

// Mitsuba 3 converts the parameters of an old texture, and gives all else its own meaning.
void read_as_new(Element& element) {
  if (element.tag != "texture") element.is_old = false;
  for (Element& child : element.children) read_as_new(child);
}

class XmlFile {
 public:
  explicit XmlFile(const fs::path& name)
      : path(std::make_shared<fs::path>(name)), text_(read_input(name, file_limits::scene_bytes)) {
    TextDecoder().decode(text_, 0);
    refuse_unmarked_wide_text(name.string(), text_);
    const auto result = document_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result)
      throw input_error(name.string(), ":", line_at(result.offset),
                        ": it is not well-formed XML: ", lower_case(result.description()));
  }

  pugi::xml_node root() const { return document_.document_element(); }
  size_t size() const { return text_.size(); }
  // Places are asked for in the file's order, so that its lines are counted once.
  uint32_t line_at(ptrdiff_t offset) {
    const ptrdiff_t end = std::clamp(offset, counted_, std::ssize(text_));
    line_ += uint32_t(std::count(text_.begin() + counted_, text_.begin() + end, '\n'));
    counted_ = end;
    return line_;
  }

  const std::shared_ptr<const fs::path> path;

 private:
  std::string text_;
  pugi::xml_document document_;
  ptrdiff_t counted_ = 0;
  uint32_t line_ = 1;
};

class TreeReader {
 public:
  TreeReader(Definitions& definitions, SearchPath& files) : definitions_(definitions), files_(files) {}

  Element read_scene(const fs::path& path) {
    XmlFile file(path);
    open_files_.push_back(path);
    Element scene = element_of(file.root(), file, false);
    if (scene.tag != "scene")
      throw scene.error("it is XML, but no Mitsuba scene: its root is ", quoted_word(scene.tag), " and not \"scene\"");
    spend(file.size(), scene);
    for (const pugi::xml_node child : file.root()) add(child, file, scene.is_old, scene, 1);
    if (scene.is_old && has_new_media_) read_as_new(scene);
    return scene;
  }

 private:
  void spend(size_t bytes, const Element& spender) {
    if ((bytes_ += bytes) > file_limits::scene_bytes)
      throw spender.error("with its includes and each $NAME, the scene is larger than ",
                          format_bytes(file_limits::scene_bytes));
  }

  std::string substituted(std::string_view text, const Element& user) {
    std::string result;
    for (size_t dollar = text.find('$'); dollar != std::string_view::npos; dollar = text.find('$')) {
      result += text.substr(0, dollar);
      text.remove_prefix(dollar + 1);
      if (result.ends_with("\\") && !user.is_old) {
        result.back() = '$';
        continue;
      }
      const std::string& value = definitions_.take(text, user);
      spend(value.size(), user);
      result += value;
    }
    return result.append(text);
  }

  // Without its children.
  Element element_of(pugi::xml_node node, XmlFile& file, bool is_old) {
    Element element{.tag = lower_case(node.name()), .file = file.path, .line = file.line_at(node.offset_debug())};
    if (++elements_ > limits::elements) throw element.error("the scene has more than ", limits::elements, " elements");
    const std::string_view version = trim(node.attribute("version").value());
    element.is_old = version.empty() ? is_old : version.starts_with("0.") || version.starts_with("1.");
    for (const pugi::xml_attribute attribute : node.attributes()) {
      if (element.attributes.size() == limits::attributes)
        throw element.error("an element may have at most ", limits::attributes, " attributes");
      auto& [key, value] = element.attributes.emplace_back(attribute.name(), substituted(attribute.value(), element));
      has_new_media_ |= key == "name" && value == "sigma_t";
      if (element.is_old && key == "name" && element.tag != "default") value = in_snake_case(value);
    }
    return element;
  }

  void add(pugi::xml_node node, XmlFile& file, bool is_old, Element& parent, size_t depth) {
    if (node.type() != pugi::node_element) return;
    Element element = element_of(node, file, is_old);
    if (depth > limits::depth)
      throw element.error("elements and includes are nested more than ", limits::depth, " deep");
    if (element.tag == "default") return definitions_.add_default(element);
    if (element.tag == "path") return files_.add(element);
    if (element.tag == "include") return include(element, parent, depth);
    // An included scene gives its contents.
    const bool is_transparent = element.tag == "scene";
    for (const pugi::xml_node child : node)
      add(child, file, element.is_old, is_transparent ? parent : element, depth + 1);
    if (is_transparent) return;
    if (element.children.size() > limits::parameters && element.type() != "shapegroup" && element.type() != "merge")
      throw element.error(element.description(), " has more than ", limits::parameters, " parameters");
    parent.children.push_back(std::move(element));
  }

  void include(const Element& element, Element& parent, size_t depth) {
    if (++includes_ > limits::includes) throw element.error("the scene has more than ", limits::includes, " includes");
    const fs::path path = files_.find(element, element.attribute("filename"));
    for (const fs::path& open : open_files_)
      if (std::error_code failure; fs::equivalent(open, path, failure))
        throw element.error(path.string(), " includes itself");
    XmlFile file(path);
    spend(file.size(), element);
    open_files_.push_back(path);
    add(file.root(), file, element.is_old, parent, depth + 1);
    open_files_.pop_back();
  }

  Definitions& definitions_;
  SearchPath& files_;
  std::vector<fs::path> open_files_;
  size_t bytes_ = 0, elements_ = 0, includes_ = 0;
  bool has_new_media_ = false;  // `sigma_t` is spelt as in Mitsuba 3, which overrules an old version number
};

}  // namespace

Element read_tree(const fs::path& path, const std::vector<std::string>& definitions, SearchPath& files) {
  if (std::error_code no_size; fs::file_size(path, no_size) > file_limits::scene_bytes && !no_size)
    throw input_error(path.string(), ": a scene may be at most ", format_bytes(file_limits::scene_bytes));
  Definitions values(definitions);
  Element scene = TreeReader(values, files).read_scene(path);
  values.refuse_unknown(path);
  link_references(scene);
  return scene;
}

}  // namespace raykiln::mitsuba
