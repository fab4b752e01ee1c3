// The values of a Mitsuba scene's $NAME, from -D and from <default>.
#pragma once

#include <map>

#include "formats/mitsuba/element.h"

namespace raykiln::mitsuba {

class Definitions {
 public:
  // Each is NAME=VALUE.
  explicit Definitions(const std::vector<std::string>& given);

  void add_default(const Element& element);
  // Takes a name off the front of `text`, which follows a $, and returns its value.
  const std::string& take(std::string_view& text, const Element& user);
  // Throws for a -D that the scene never mentions, since a mistyped name would silently give the wrong picture.
  void refuse_unknown(const std::filesystem::path& scene) const;

 private:
  struct Definition {
    std::string value;
    bool is_known = false;  // to the scene
  };
  std::map<std::string, Definition, std::less<>> by_name_;
};

}  // namespace raykiln::mitsuba
