// docs/scene.schema.json against the reader.
#include "support/catch.h"

#if __has_include(<valijson/validator.hpp>)

#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "core/os/files.h"
#include "formats/json/assignments.h"
#include "formats/scene_samples.h"
#include "scene/material_parameters.h"
#include "staging/load.h"
#include "staging/scene_text.h"
#include "support/errors.h"
#include "support/files.h"

using namespace raykiln;
using namespace raykiln::test;
using nlohmann::json;

namespace {

using WordSet = std::set<std::string>;
using valijson::adapters::NlohmannJsonAdapter;

// So far from any known word that the reader lists them all.
constexpr const char* unknown_word = "________________________";

const json& schema() {
  static const json document = json::parse(read_file(source_path("docs/scene.schema.json")));
  return document;
}

bool schema_accepts(std::string_view scene) {
  static valijson::Schema parsed;
  [[maybe_unused]] static const bool is_parsed =
      (valijson::SchemaParser().populateSchema(NlohmannJsonAdapter(schema()), parsed), true);
  const json document = parse_json(scene, "scene");
  return valijson::Validator().validate(parsed, NlohmannJsonAdapter(document), nullptr);
}

// Valijson would take minutes over the vertices of a mesh.
void abridge_lists(json& value) {
  constexpr int longest = 16;
  if (value.is_array() && value.size() > longest) value.erase(value.begin() + longest, value.end());
  if (value.is_structured())
    for (json& item : value) abridge_lists(item);
}

std::string reader_verdict(std::string_view scene) {
  const TempFolder folder;
  folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  folder.write("a.tga", read_file(source_path("tools/src/fuzz/linked/a.tga")));
  folder.write("a.xyz", "2\n\nC 0 0 0\nH 1 0 1\n");
  return error_message(ExitCode::input, [&] { load_scene(folder.write("scene.json", scene), {}); });
}

// What the reader offers instead, where the scene has an unknown word for its @.
WordSet reader_choices(const std::string& scene) {
  const std::string message = reader_verdict(replace_all(scene, "@", unknown_word));
  constexpr std::string_view lead = "one of: ";
  if (!contains(message, lead)) return {message};
  const std::string list = message.substr(message.find(lead) + lead.size());
  WordSet words;
  for (const std::string_view word : split(split(list, ';')[0], ',')) words.emplace(trim(word));
  return words;
}

WordSet keys_of(const json& definition) {
  WordSet keys;
  for (const auto& property : definition.at("properties").items()) keys.insert(property.key());
  return keys;
}

WordSet choices_of(const json& definition) {
  WordSet words;
  for (const json& choice : definition.at("enum"))
    words.insert(choice.is_string() ? choice.get<std::string>() : choice.dump());
  return words;
}

const json& definition_of(std::string_view name) { return schema().at("definitions").at(std::string(name)); }

}  // namespace

TEST_CASE("the schema accepts every scene of the repository") {
  int count = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("scenes"))) {
    if (entry.path().extension() != ".json") continue;
    CAPTURE(entry.path());
    CHECK(schema_accepts(read_file(entry.path())));
    count++;
  }
  CHECK(count > 0);
}

TEST_CASE("the schema and the reader accept what init prints of each Mitsuba plug-in", "[slow]") {
  const TempFolder folder;
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/mitsuba/plugins"))) {
    if (entry.path().extension() != ".xml") continue;
    CAPTURE(entry.path());
    const std::string text = scene_text(entry.path(), {});
    json abridged = json::parse(text);
    abridge_lists(abridged);
    CHECK(schema_accepts(abridged.dump()));
    const Scene original = load_scene(entry.path(), {}).scene;
    const Scene printed = load_scene(folder.write("scene.json", text), {}).scene;
    CHECK(triangle_count(printed) == triangle_count(original));
    CHECK(printed.lights.size() == original.lights.size());
    CHECK(printed.background.map.pixel_count() == original.background.map.pixel_count());
    count++;
  }
  CHECK(count > 0);
}

TEST_CASE("the schema and the reader accept the same scenes") {
  for (const std::string& scene : good_scenes()) {
    CAPTURE(scene);
    CHECK(schema_accepts(scene));
    CHECK(reader_verdict(scene) == "(no error)");
  }
}

TEST_CASE("the schema and the reader refuse the same scenes") {
  for (const std::string& scene : bad_scenes()) {
    const std::string verdict = reader_verdict(scene);
    CAPTURE(scene, verdict);
    CHECK_FALSE(schema_accepts(scene));
    CHECK(contains(verdict, "scene.json: "));
  }
}

TEST_CASE("the schema has the reader's keys and types") {
  CHECK(keys_of(schema()) == reader_choices(R"({"@": 0})"));
  CHECK(keys_of(definition_of("camera")) == reader_choices(R"({"camera": {"@": 0}})"));
  CHECK(keys_of(definition_of("backgroundMap")) == reader_choices(R"({"background": {"@": 0}})"));
  CHECK(keys_of(definition_of("sky")) == reader_choices(R"({"background": {"sky": {"@": 0}}})"));
  CHECK(keys_of(definition_of("transform")) == reader_choices(with_mesh(R"("transform": {"@": 0})")));
  CHECK(choices_of(definition_of("format")) == reader_choices(with_mesh(R"("format": "@")")));

  for (const auto& [kind, scene_with] :
       {std::pair{"object", &with_object}, {"material", &with_material}, {"light", &with_light}}) {
    const WordSet types = choices_of(definition_of(kind).at("properties").at("type"));
    CHECK(types == reader_choices(scene_with(R"("type": "@")")));
    for (const std::string& type : types)
      CHECK(keys_of(definition_of(type)) == reader_choices(scene_with(concat(R"("@": 0, "type": ")", type, '"'))));
  }
}

TEST_CASE("the schema has the range of every material parameter and the textures of each type") {
  for_each_material_parameter([](const MaterialParameter& parameter, auto member) {
    if (!std::is_same_v<decltype(member), double Material::*> || !parameter.is_json_key_of(MaterialType::pbr)) return;
    CAPTURE(parameter.name);
    const auto accepts = [&](double value) {
      return schema_accepts(with_material(concat(R"("type": "pbr", ")", parameter.name, "\": ", value)));
    };
    CHECK((accepts(parameter.lowest) && accepts(parameter.highest)));
    const double step = parameter.highest / 100;
    CHECK(!(accepts(parameter.lowest - step) || accepts(parameter.highest + step)));
  });
  for (const std::string& type : choices_of(definition_of("material").at("properties").at("type")))
    CHECK(choices_of(definition_of(type).at("properties").at("textures").at("propertyNames")) ==
          reader_choices(with_material(concat(R"("textures": {"@": 0}, "type": ")", type, '"'))));
}

TEST_CASE("the schema has every option of the render block with its choices") {
  WordSet options;
  for (const SettingDefinition& option : setting_definitions())
    options.insert(replace_all(std::string(option.name), "-", "_"));
  CHECK(keys_of(definition_of("render")) == options);

  for (const auto& option : definition_of("render").at("properties").items()) {
    if (!option.value().contains("enum")) continue;
    WordSet choices = choices_of(option.value());
    std::erase_if(choices, [](const std::string& choice) { return choice.ends_with("_r"); });
    CHECK(choices == reader_choices(with_render(concat('"', option.key(), R"(": "@")"))));
  }
}

#else

TEST_CASE("the schema agrees with the reader") { SKIP_UNLESS(false, "Valijson is not installed"); }

#endif
