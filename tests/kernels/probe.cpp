#include "kernels/probe.h"

#include "core/integers.h"
#include "core/os/files.h"
#include "render/kernel_options.h"
#include "support/device.h"
#include "support/files.h"

namespace raykiln::test {

Features every_feature() {
  Features features;
#define ENABLE(field, MACRO) features.field = true;
  SCENE_FEATURES(ENABLE)
#undef ENABLE
  return features;
}

cl::Program build_probes(const std::string& file, uint32_t lanes, const Features& features) {
  const std::filesystem::path folder = source_path("tests/kernels/probes");
  return test_device().build(read_file(folder / "probe.cl") + read_file(folder / file),
                             "-w " + kernel_options(test_device().info(), lanes, features));
}

struct Probes::OnDevice {
  cl::Program program;
  cl::Buffer table;
};

Probes::Probes(const std::string& file, uint32_t lanes, const Features& features)
    : lanes_(lanes), on_device_(std::make_unique<OnDevice>()) {
  on_device_->program = build_probes(file, lanes, features);
  set_table_floats({});
}

Probes::Probes(Probes&&) noexcept = default;
Probes::~Probes() = default;

void Probes::set_table_floats(const std::vector<float>& table) {
  on_device_->table = test_device().upload(table, "a probe's table");
}

void Probes::run_rows(const std::string& name, Job job, const std::vector<float>& constants) const {
  const Device& device = test_device();
  const size_t input_bytes = job.row_count * job.input_count * sizeof(float);
  const size_t output_bytes = job.row_count * job.output_count * sizeof(float);
  const cl::Buffer inputs = device.allocate(input_bytes, "a probe's inputs");
  const cl::Buffer outputs = device.allocate(output_bytes, "a probe's outputs");
  const cl::Buffer shared = device.upload(constants, "a probe's constants");
  device.queue().enqueueWriteBuffer(inputs, CL_TRUE, 0, input_bytes, job.inputs);

  cl::Kernel kernel(on_device_->program, name.c_str());
  set_arguments(kernel, 0, inputs, shared, on_device_->table, outputs, cl_uint(job.input_count),
                cl_uint(job.output_count), cl_uint(job.row_count));
  device.wait(device.launch(kernel, divide_up(job.row_count, lanes_), device.group_size(kernel, 8)));
  device.queue().enqueueReadBuffer(outputs, CL_TRUE, 0, output_bytes, job.outputs);
}

}  // namespace raykiln::test
