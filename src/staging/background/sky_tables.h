// The data of the clear-sky model of Hosek and Wilkie, in RGB.
#pragma once

namespace raykiln::sky_tables {

// Turbidities run from 1 to 10, and the ground's albedo from 0 to 1.
constexpr int turbidities = 10, albedos = 2;

// Each coefficient is a Bezier curve over the cube root of the sun's elevation. They are A to I of the paper, with H
// and I in the order of its source code, and then the radiance that they multiply.
constexpr int control_points = 6, coefficients = 10;
extern const float sky[turbidities][albedos][control_points][3][coefficients];

// The sun's irradiance, at elevations in degrees.
constexpr int sun_elevations = 30;
constexpr double lowest_sun = 2, sun_step = 3;
extern const float sun[turbidities][3][sun_elevations];

}  // namespace raykiln::sky_tables
