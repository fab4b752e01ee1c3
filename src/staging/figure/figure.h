// From the frames of a particle file to what is drawn of them.
#pragma once

#include "core/error.h"
#include "scene/scene.h"
#include "staging/figure/arrows.h"
#include "staging/figure/layers.h"

namespace raykiln {

// Whatever the settings leave open is fitted to one frame, and then holds for all. Throws BadValue.
// `travels` are the shifts that unwrap a frame, if any.
class Figure {
 public:
  Figure(ParticleSettings settings, const ParticleFrame& frame, const std::vector<Shift>& travels,
         const MessageSink& warn, bool may_be_empty = false);

  struct Placement {
    Transform transform;
    std::optional<uint32_t> material;          // of all styles, where the figure's own are not wanted
    std::optional<uint32_t> outline_material;  // where the cell is drawn
    Visibility visibility = Visibility::seen;
  };
  void add_to(Scene& scene, const ParticleFrame& frame, const std::vector<Shift>& travels,
              const Placement& placement) const;

  // The selected particles as the file lists them, whatever the styles are.
  ParticleSet listed_particles(const ParticleFrame& frame) const;
  Mask selected(const ParticleFrame& frame) const;
  const RadiusRule& radii() const { return layers_[0].radii; }

  // The centres of the atoms that are drawn, and of those among them that are ligands. Both count from the frame's
  // origin.
  struct Outline {
    std::vector<Vec3f> atoms, ligand;
    bool is_bulk;  // a crystal or a liquid, which has no best side
  };
  Outline outline(const ParticleFrame& frame, const std::vector<Shift>& travels) const;

  const ParticleSettings& settings() const { return settings_; }
  // Spheres alone, of a file that nothing was asked of.
  bool is_plain() const { return is_plain_; }
  bool has_colors() const { return layers_[0].colors.has_colors(); }
  // That of a column which the settings name comes first.
  std::vector<Legend> legends() const;

 private:
  struct Layer {
    LayerPlan plan;
    RadiusRule radii;
    ColorRule colors;
    double opacity;
    bool is_colored_as_asked;
    ArrowLook arrows;
    double surface_spacing = 0;
  };

  void add_columns(Atoms& atoms) const;
  Atoms arranged(const ParticleFrame& frame, const std::vector<Shift>& travels) const;
  void fit_layer(const LayerPlan& plan, const ParticleSettings& own, Atoms& atoms, const Mask& shown,
                 bool has_inner_layer);
  Drawing draw(const Layer& layer, const Atoms& atoms, const Mask& shown) const;
  bool has_style(Style style) const { return std::ranges::count(plans_, style, &LayerPlan::style) > 0; }

  ParticleSettings settings_;
  bool is_plain_;
  std::vector<LayerPlan> plans_;
  std::vector<Layer> layers_;
};

}  // namespace raykiln
