// The share of light that one scattering returns, by numerical integration. A cosine is that of the view.
#pragma once

#include "scene/material.h"

namespace raykiln {

struct RoughSurface {
  Microfacets facets = Microfacets::ggx;
  double roughness = 0;
};

// For a Fresnel factor of 1, and for one of (1 - cos)^5.
double mirror_albedo(RoughSurface surface, double cosine);
double schlick_albedo(RoughSurface surface, double cosine);

// `eta` is the index of refraction beyond the boundary over that on the viewer's side.
double reflected_share(RoughSurface surface, double cosine, double eta);
double refracted_share(RoughSurface surface, double cosine, double eta);
// Of light that comes evenly from all directions.
double diffuse_reflected_share(RoughSurface surface, double eta);

double sheen_albedo(double roughness, double cosine);

}  // namespace raykiln
