// Mitsuba's media, and what the old versions put below a surface.
#pragma once

#include "formats/mitsuba/volumes.h"

namespace raykiln::mitsuba {

// Places in the scene's list of media.
struct MediaSides {
  std::optional<uint32_t> interior, exterior;

  explicit operator bool() const { return interior || exterior; }
  auto operator<=>(const MediaSides&) const = default;  // NOLINT(modernize-use-nullptr): it means the 0 in <=>
};

// Each medium is read once, when something first uses it.
class Media {
 public:
  // The integrator may be null. Media are left out under one that ignores them in Mitsuba.
  Media(Import& import, const Element* integrator) : import_(import), volumes_(import), integrator_(integrator) {}

  MediaSides round(const Element& shape);
  // Makes that of the first sensor the camera's.
  void read_sensors(const Element& scene);
  // Makes a shape's material a solid that lets diffuse light into the medium of a <subsurface>.
  void fill(Material& material, const Element& subsurface);

 private:
  std::optional<uint32_t> of(const Element* medium);
  std::optional<Medium> read(const Element& plugin);

  Import& import_;
  Volumes volumes_;
  const Element* integrator_;
  std::map<const Element*, std::optional<uint32_t>> known_;
  size_t gridded_ = 0;
};

}  // namespace raykiln::mitsuba
