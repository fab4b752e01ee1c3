// Runs the product's kernel functions on rows of numbers. The probes themselves are in tests/kernels/probes.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "pack/packed_world.h"

namespace cl {
class Program;
}

namespace raykiln::test {

template <size_t Columns>
using Rows = std::vector<std::array<float, Columns>>;

Features every_feature();

// Compiles a file of tests/kernels/probes with the options of a render.
cl::Program build_probes(const std::string& file, uint32_t lanes, const Features& features);

class Probes {
 public:
  Probes(const std::string& file, uint32_t lanes, const Features& features = every_feature());
  Probes(Probes&&) noexcept;
  ~Probes();

  template <class Record>
  void set_table(const std::vector<Record>& records) {
    const Record* first = records.data();
    set_table_floats({reinterpret_cast<const float*>(first), reinterpret_cast<const float*>(first + records.size())});
  }

  // A Row is any record of floats.
  template <size_t Outputs, class Row>
  Rows<Outputs> run(const std::string& name, const std::vector<Row>& rows,
                    const std::vector<float>& constants = {}) const {
    Rows<Outputs> outputs(rows.size());
    run_rows(name, {rows.data(), sizeof(Row) / sizeof(float), outputs.data(), Outputs, rows.size()}, constants);
    return outputs;
  }

 private:
  struct Job {
    const void* inputs;
    size_t input_count;
    void* outputs;
    size_t output_count, row_count;
  };
  struct OnDevice;

  void set_table_floats(const std::vector<float>& table);
  void run_rows(const std::string& name, Job job, const std::vector<float>& constants) const;

  uint32_t lanes_;
  std::unique_ptr<OnDevice> on_device_;  // keeps OpenCL's header, which is slow to compile, out of the tests
};

}  // namespace raykiln::test
