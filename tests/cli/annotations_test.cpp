#include "staging/figure/figure_support.h"
#include "support/workplace.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("a scale bar is as long as it says") {
  const InputFile file("POSCAR", rock_salt);
  const Shot shot = file.sequence("view-along 001 annotate scale size 600x300").load(0);
  const Stroke& bar = shot.overlay.strokes.at(0);
  CHECK(shot.overlay.labels.at(0).text == "2 Å");
  CHECK((bar.to[0] - bar.from[0]) / 300 * shot.view.camera.ortho_height == Approx(2));
}

TEST_CASE("the legend the axes and the time are those of the file") {
  const InputFile file("a.xyz", xyz_frame("species:S:1:pos:R:3", "O 0 0 0\nH 1 0 0\n", "Time=12.5"));
  Labels texts;
  for (const Label& label : file.sequence("annotate legend,axes,time").load(0).overlay.labels)
    texts.push_back(label.text);
  std::ranges::sort(texts);
  CHECK(texts == Labels{"H", "O", "element", "t = 12.5", "x", "y", "z"});
}

TEST_CASE("annotations are drawn into 8-bit pictures and come through shards") {
  const Workplace place;
  place.write("scenes/POSCAR", rock_salt);
  const std::string command = "render scenes/POSCAR --size 320x200 --spp 1 --look-from 30,-20,20 ";
  place.succeed(command + "-o plain.png -o plain.pfm");
  place.succeed(command + "--annotate all -o whole.png -o whole.pfm");
  CHECK(place.same("plain.pfm", "whole.pfm"));
  const Region corner{0, 0, 50, 50};
  CHECK(mean_color(decode_bytes(place.read("plain.png")), corner) == Color::all(255));
  CHECK(mean_color(decode_bytes(place.read("whole.png")), corner).x < 245);
  for (const char* shard : {"0/2", "1/2"}) place.succeed(command + "--annotate all -o {shard}.rkfilm --shard " + shard);
  place.succeed("merge 1.rkfilm 0.rkfilm -o merged.png");
  CHECK(place.same("merged.png", "whole.png"));
}

TEST_CASE("the automatic view leaves room for the legend") {
  const Workplace place;
  place.write("scenes/a.csv", "x,y,z,kinetic_energy\n-9,0,0,1\n9,0,0,2\n");
  const std::string command =
      concat("render scenes/a.csv --color-by kinetic_energy --radius 1 --orbit 0,0 --backdrop white",
             " --size 400x200 --spp 1 -o a.png ", GENERATE("", "--ortho"));
  const Region below_the_title{62, 30, 20, 140}, right_end{370, 95, 5, 10};
  place.succeed(command + " --annotate legend");
  const Image image = decode_bytes(place.read("a.png"));
  CHECK(mean_color(image, below_the_title) == Color::all(255));
  CHECK(mean_color(image, {0, 150, 90, 50}) == Color::all(255));
  CHECK(mean_color(image, right_end).z < 200);
}
