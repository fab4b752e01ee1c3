#include "film/identity.h"

#include <algorithm>
#include <bit>
#include <iomanip>
#include <set>

#include "core/hash.h"
#include "core/text.h"
#include "scene/material_parameters.h"

namespace raykiln {
namespace {

class Digest {
 public:
  template <class... Values>
  Digest& operator()(const Values&... values) {
    (add(values), ...);
    return *this;
  }

  // For a value that older checkpoints lack. It is left out at its default, so that they still resume.
  template <class Name, class Value>
  Digest& unless_initial(const Name& name, const Value& value, const Value& initial) {
    return value == initial ? *this : (*this)(name, value);
  }

  // For records without padding or doubles.
  template <class... Records>
  Digest& arrays(const std::vector<Records>&... lists) {
    ((hash_ = hash_bytes({reinterpret_cast<const char*>(lists.data()), lists.size() * sizeof(Records)}, hash_)), ...);
    return *this;
  }

  uint64_t hash() const { return hash_; }

 private:
  // Machines may disagree in the last bits of a sine.
  void add(double value) {
    const uint64_t rounded = (std::bit_cast<uint64_t>(value + 0.0) + (1 << 15)) >> 16;
    hash_ = hash_bytes({reinterpret_cast<const char*>(&rounded), sizeof rounded}, hash_);
  }
  void add(std::string_view text) { hash_ = hash_bytes(text, hash_); }
  void add(Vec3 v) { (*this)(v.x, v.y, v.z); }
  void add(const Transform& transform) {
    const auto& [x, y, z, translation] = transform;
    (*this)(x, y, z, translation);
  }
  template <class Enum>
  requires std::is_enum_v<Enum>
  void add(Enum value) { add(int(value)); }

  uint64_t hash_ = 0;
};

uint64_t hash_camera(const Camera& c) {
  Digest digest;
  digest(c.position, c.look_at, c.up, c.fov, c.shift[0], c.shift[1], c.near, c.aperture, c.focus_distance,
         c.ortho_height);
  return digest.unless_initial("mirrored", c.mirrored, false).unless_initial("panoramic", c.is_panoramic, false).hash();
}

uint64_t hash_objects(const Scene& scene) {
  Digest digest;
  for (const Sphere& sphere : scene.spheres) digest(sphere.center, sphere.radius, sphere.material);
  for (const ParticleSet& set : scene.particles) {
    digest(set.origin, set.material).arrays(set.particles, set.colors);
    if (!set.remainders.empty()) digest.arrays(set.remainders);
    if (!set.sticks.empty()) digest.arrays(set.sticks);
  }
  for (const Quad& quad : scene.quads) digest(quad.corner, quad.edge_u, quad.edge_v, quad.material);
  for_each_general_shape(scene, [&](const auto& shape) { std::apply(digest(shape.plural), shape.values()); });
  for (const Mesh& mesh : scene.meshes)
    digest(mesh.material)
        .arrays(mesh.positions, mesh.normals, mesh.tangents, mesh.uvs[0], mesh.uvs[1], mesh.colors, mesh.triangles);
  for (const Instance& instance : scene.instances)
    digest(instance.mesh, instance.transform, instance.material.value_or(UINT32_MAX));
  for (const VoxelModel& model : scene.voxel_models) {
    std::vector<std::array<uint64_t, 2>> bricks(model.bricks.size());
    std::ranges::transform(model.bricks, bricks.begin(), [](const VoxelBrick& brick) {
      return std::array{brick.key, brick.mask};
    });
    digest(model.from_cells).arrays(bricks, model.entries, model.palette);
  }
  for (const VoxelInstance& instance : scene.voxel_instances)
    digest(instance.model, instance.transform, instance.material.value_or(UINT32_MAX));
  return digest.hash();
}

void add_texture_use(Digest& digest, const TextureUse& use) {
  const TextureUse initial;
  digest(use.texture, use.uv_set, use.wrap_u, use.wrap_v, use.nearest);
  for (const float value : use.uv_transform) digest(value);
  if (use.is_srgb) digest("srgb", *use.is_srgb);
  digest.unless_initial("channel", use.channel, initial.channel).unless_initial("power", use.power, initial.power);
  digest.unless_initial("low", use.low, initial.low).unless_initial("high", use.high, initial.high);
}

void add_grid(Digest& digest, const PlacedGrid& placed) {
  digest(bool(placed));
  if (!placed) return;
  const VolumeGrid& grid = *placed.grid;
  digest(placed.from_cells(), grid.size.as<double>(), grid.edge, grid.is_nearest).arrays(std::vector{grid.hash});
}

uint64_t hash_media(const Scene& scene) {
  Digest digest;
  for (const Medium& medium : scene.media) {
    digest(medium.scattering, medium.absorption, medium.emission, medium.anisotropy);
    for (const PlacedGrid* grid : {&medium.density, &medium.tint, &medium.glow}) add_grid(digest, *grid);
  }
  for (const Material& m : scene.materials) digest(m.medium.value_or(UINT32_MAX), m.outer_medium.value_or(UINT32_MAX));
  if (scene.fog_box) digest(scene.fog_box->lower, scene.fog_box->upper);
  return digest(scene.fog.value_or(UINT32_MAX), scene.camera_medium.value_or(UINT32_MAX)).arrays(scene.volumes).hash();
}

uint64_t hash_materials(const Scene& scene) {
  Digest digest;
  const Material initial;
  for (const Material& m : scene.materials) {
    digest(m.type);
    constexpr int first_parameters = 18;
    int number = 0;
    for_each_material_parameter([&](const MaterialParameter&, auto member) {
      if (number++ < first_parameters)
        digest(m.*member);
      else
        digest.unless_initial(number, m.*member, initial.*member);
    });
    if (m.type == MaterialType::mix) digest(m.parts[0], m.parts[1]);
    for (size_t slot = 0; slot < m.textures.size(); slot++)
      if (m.textures[slot].texture >= 0) add_texture_use(digest(double(slot)), m.textures[slot]);
  }
  for (const Texture& texture : scene.textures) {
    digest(texture.width).arrays(texture.rgba);
    digest.unless_initial("kind", texture.kind, TextureKind::image).unless_initial("linear", texture.is_linear, false);
    if (!texture.precise.empty()) digest.arrays(texture.precise);
  }
  return digest.hash();
}

uint64_t hash_lights(const Scene& scene, const Background& background) {
  Digest digest;
  for (const Light& light : scene.lights) {
    digest(light.type, light.position, light.direction, light.strength, light.inner_angle, light.outer_angle,
           light.angular_diameter);
    digest.unless_initial("falloff", light.falloff, Falloff::quadratic);
    if (light.image.texture >= 0) add_texture_use(digest, light.image);
    if (light.image.texture >= 0 || light.type == LightType::projector) digest(light.up, light.aspect);
  }
  const Transform &turn = background.orientation, none;
  digest.unless_initial("x", turn.x, none.x).unless_initial("y", turn.y, none.y).unless_initial("z", turn.z, none.z);
  return digest(background.color, background.rotation, background.map.width, scene.up)
      .arrays(background.map.values)
      .hash();
}

template <class Value, class Describe>
void compare(std::map<std::string, Value> there, std::map<std::string, Value> here, std::string& text,
             Describe describe) {
  std::set<std::string> names;
  for (const auto* side : {&there, &here})
    for (const auto& entry : *side) names.insert(entry.first);
  for (const std::string& name : names)
    if (there[name] != here[name]) text += (text.empty() ? "" : "; ") + describe(name, there[name], here[name]);
}

}  // namespace

Identity identify(const Shot& shot) {
  const Scene& scene = shot.world->scene;
  const Settings& settings = shot.settings;
  const auto on_or_off = [](bool is_on) { return is_on ? "on" : "off"; };
  Identity identity{{{"--size", concat(settings.width, "x", settings.height)},
                     {"--seed", concat(settings.seed)},
                     {"--max-depth", concat(settings.max_depth)},
                     {"--filter", std::array{"box", "gaussian", "tent"}[size_t(settings.filter)]},
                     {"--clamp", settings.clamp ? concat(std::setprecision(9), *settings.clamp) : "off"},
                     {"--ground", on_or_off(settings.ground)},
                     {"--light-sampling", on_or_off(settings.light_sampling)},
                     {"--roulette", on_or_off(settings.roulette)},
                     {"--sampler", settings.sampler == SamplerKind::sobol ? "sobol" : "independent"},
                     {"--transparent or --backdrop", on_or_off(settings.output.needs_alpha())}},
                    {{"cameras", hash_camera(shot.view.camera)},
                     {"objects", hash_objects(scene)},
                     {"materials", hash_materials(scene)},
                     {"lights or backgrounds", hash_lights(scene, *shot.view.background)}}};
  // Left out where they are automatic, as in the checkpoints from before they existed.
  for (const auto& [name, use] : {std::pair{"--caustics", settings.caustics}, {"--guiding", settings.guiding}})
    if (use != Use::automatic) identity.settings[name] = on_or_off(use == Use::on);
  if (settings.splats()) identity.settings["--splat"] = "on";
  if (settings.has_catchers) identity.settings["--catch-shadows"] = "on";
  if (!scene.media.empty()) {
    identity.settings["--count-scatterings"] = on_or_off(settings.counts_scatterings);
    identity.contents["media"] = hash_media(scene);
  }
  return identity;
}

uint64_t fingerprint(const Identity& identity) {
  std::string text;
  for (const auto& [name, value] : identity.settings) text += concat(name, '=', value, '\n');
  for (const auto& [name, hash] : identity.contents) text += concat(name, '=', hash, '\n');
  return hash_bytes(text);
}

std::string describe_difference(const Identity& there, const Identity& here) {
  std::string text;
  compare(there.settings, here.settings, text, [](const std::string& name, const std::string& a, const std::string& b) {
    return concat(name, " is ", a.empty() ? "not set" : a, " there and ", b.empty() ? "not set" : b, " here");
  });
  compare(there.contents, here.contents, text,
          [](const std::string& name, uint64_t, uint64_t) { return concat("the scenes' ", name, " differ"); });
  return text;
}

}  // namespace raykiln
