// What a pbrt file says before WorldBegin: the camera, the film, and how they are sampled.
#pragma once

#include "formats/pbrt/reading.h"

namespace raykiln::pbrt {

// They start as pbrt's defaults.
struct ViewStatements {
  Statement camera{.names = {"perspective"}}, film, filter, sampler, integrator{.names = {"path"}};
};

// Sets the document's camera and settings, and the film's gain.
void read_view(Reading& reading, const ViewStatements& view);

// Once the materials and media are known. An integrator of direct light goes on only through mirrors and glass.
void settle_integrator(Reading& reading, const Statement& integrator);

// `crop` is the part of the film that is rendered, as left, right, top and bottom from 0 to 1.
Camera read_camera(Reading& reading, const ViewStatements& view, double film_aspect, std::array<double, 4> crop);

// The share of the scene's radiance that reaches the film.
double camera_gain(Reading& reading, const Statement& camera);

}  // namespace raykiln::pbrt
