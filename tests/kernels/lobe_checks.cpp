#include "kernels/lobe_checks.h"

#include <bit>

#include "kernels/distribution_checks.h"

namespace raykiln::test {

std::vector<float> LobeCase::numbers() const {
  const auto fields = std::bit_cast<std::array<float, sizeof(LobeCase) / sizeof(float)>>(*this);
  return {fields.begin(), fields.end()};
}

void check_lobe_samples(const Probes& probes, const std::string& family, const std::vector<LobeCase>& materials) {
  for (const LobeCase& material : materials) {
    LobeCase smoother = material;
    smoother.roughness *= 0.85f;
    check_distribution(probes, family, material.numbers(), smoother.numbers());
  }
}

void check_albedos(const Probes& probes, const std::string& family, const std::vector<LobeCase>& materials,
                   AlbedoRange range) {
  struct LobeRow {
    std::array<float, 3> random{};
    LobeCase material;
  };
  std::vector<LobeRow> rows;
  for (const float roughness : {0.0f, 0.05f, 0.11f, 0.21f, 0.4f, 0.73f, 1.0f})
    for (const float cosine : {1.0f, 0.85f, 0.74f, 0.5f, 0.2f, 0.05f, 0.01f, 0.002f})
      for (LobeCase material : materials) {
        material.roughness = material.clearcoat_roughness = roughness;
        material.cosine = cosine;
        rows.push_back({.material = material});
      }
  Rows<1> albedos = probes.run<1>(family + "_albedo", rows);
  for (auto& [albedo] : albedos)
    if (std::isnan(albedo)) albedo = INFINITY;
  const auto [least, most] = std::ranges::minmax_element(albedos);
  const std::vector<float> least_case = rows[least - albedos.begin()].material.numbers();
  const std::vector<float> most_case = rows[most - albedos.begin()].material.numbers();
  CAPTURE(family, least_case, most_case);
  CHECK(most->front() <= range.most);
  CHECK(least->front() >= range.least);
}

}  // namespace raykiln::test
