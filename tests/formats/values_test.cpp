#include "formats/options/values.h"

#include "support/catch.h"
#include "support/images.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("a colour is three numbers or one or sRGB in hex") {
  CHECK(color_from("0.1, 2,3e2") == Color{0.1, 2, 300});
  CHECK(color_from("0.5") == Color::all(0.5));
  CHECK(relative_error(color_from("#Ff8000"), {1, 0.2158605, 0}) < 1e-6);
  for (const char* text : {"", "reed", "1,2", "1,2,3,4", "1,,3", "-1", "0,0,-1", "nan", "#fff", "#ff80001", "#ff80zz",
                           "#-f8000", "#0xff80"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(color_from(text), BadValue);
  }
}

TEST_CASE("a number is finite and in range and all of its text") {
  CHECK(number_from("-1.5e3") == -1500);
  CHECK(number_from("+2") == 2);
  CHECK(number_from("1", zero_to_one) == 1);
  for (const char* text : {"", "1x", "1,5", "inf", "nan", "1e999", "1e31", "--1", "+-1"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(number_from(text), BadValue);
  }
  CHECK_THROWS_WITH(number_from("0", positive), "must be more than 0, not 0");
  CHECK_THROWS_WITH(number_from("180", field_of_view), "must be strictly between 0 and 180, not 180");
}

TEST_CASE("a whole number has no fraction and does not wrap") {
  CHECK(whole_number_from("1e6", 1, UINT32_MAX) == 1'000'000);
  CHECK(whole_number_from("4294967295", 0, UINT32_MAX) == UINT32_MAX);
  for (const char* text : {"1.5", "-1", "4294967296"})
    CHECK_THROWS_AS(whole_number_from(text, 0, UINT32_MAX), BadValue);
}

TEST_CASE("sizes are in powers of 1024") {
  CHECK(bytes_from("512M") == 512 << 20);
  CHECK(bytes_from("1.5GiB") == 3 << 29);
  CHECK(bytes_from("64kb") == 1 << 16);
  CHECK(bytes_from("1000") == 1000);
  for (const char* text : {"", "M", "0", "-1G", "12 cats", "1e30T"}) CHECK_THROWS_AS(bytes_from(text), BadValue);
}
