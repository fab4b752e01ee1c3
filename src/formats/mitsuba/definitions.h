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
  // The value that `text`, which follows a $, begins with the name of. Takes that name off `text`.
  const std::string& take(std::string_view& text, const Element& user);
  // A mistyped name must not pass for a picture of what was asked.
  void refuse_unknown(const std::filesystem::path& scene) const;

 private:
  struct Definition {
    std::string value;
    bool is_known = false;  // to the scene
  };
  std::map<std::string, Definition, std::less<>> by_name_;
};

}  // namespace raykiln::mitsuba
