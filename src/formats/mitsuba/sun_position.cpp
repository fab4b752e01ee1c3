#include "formats/mitsuba/sun_position.h"

#include <chrono>

namespace raykiln::mitsuba {
namespace {

// Since noon at Greenwich on the first day of 2000. Mitsuba's defaults are a summer afternoon in Tokyo.
double days_since_2000(const Element& sky) {
  namespace chrono = std::chrono;
  const chrono::year_month_day date{chrono::year(int(sky.number("year", 2010, {-9999, 9999}))),
                                    chrono::month(unsigned(sky.number("month", 7, {1, 12}))),
                                    chrono::day(unsigned(sky.number("day", 10, {1, 31})))};
  const double hours = sky.number("hour", 15) + sky.number("minute", 0) / 60 + sky.number("second", 0) / 3600 -
                       sky.number("timezone", 9);
  return double((chrono::sys_days(date) - chrono::sys_days(chrono::year(2000) / 1 / 1)).count()) + (hours - 12) / 24;
}

}  // namespace

// The Astronomical Almanac's short formulas, which are good to a hundredth of a degree in this century.
Vec3 sun_position(const Element& sky) {
  const double days = days_since_2000(sky), anomaly = radians(357.528 + 0.9856003 * days);
  const double along_ecliptic =
      radians(280.460 + 0.9856474 * days + 1.915 * std::sin(anomaly) + 0.020 * std::sin(2 * anomaly));
  const double obliquity = radians(23.439 - 4e-7 * days);
  const double sidereal_angle = radians(280.46061837 + 360.98564736629 * days + sky.number("longitude", 139.6917));
  const double latitude = radians(sky.number("latitude", 35.6894, {-90, 90}));

  // With z toward the pole of the sky, and x toward the spring equinox.
  const Vec3 sun{std::cos(along_ecliptic), std::sin(along_ecliptic) * std::cos(obliquity),
                 std::sin(along_ecliptic) * std::sin(obliquity)};
  const Vec3 east{-std::sin(sidereal_angle), std::cos(sidereal_angle), 0};
  const Vec3 up = Vec3{east.y, -east.x, 0} * std::cos(latitude) + Vec3{0, 0, std::sin(latitude)};
  return {dot(sun, east), dot(sun, cross(up, east)), dot(sun, up)};
}

}  // namespace raykiln::mitsuba
