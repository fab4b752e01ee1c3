#include "film/exr.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>

#include "core/threads.h"

namespace raykiln {

std::string encode_exr(const Image& image, const AovLayers& layers, const std::vector<Aov>& wanted) {
  Imf::Header header(int(image.width), int(image.height));
  Imf::FrameBuffer buffer;
  const auto add_channel = [&](const std::string& name, Imf::PixelType type, const void* first, size_t stride) {
    header.channels().insert(name, Imf::Channel(type));
    buffer.insert(name, Imf::Slice::Make(type, first, header.dataWindow(), stride, stride * image.width));
  };
  const auto add_image = [&](const std::string& prefix, std::string_view letters, const Image& layer) {
    for (uint32_t channel = 0; channel < layer.channels; channel++)
      add_channel(prefix + letters[channel], Imf::FLOAT, &layer.values[channel], layer.channels * sizeof(float));
  };
  add_image("", "RGBA", image);
  for (const Aov layer : layers.empty() ? std::vector<Aov>{} : wanted) {
    switch (layer) {
      case Aov::albedo: add_image("albedo.", "RGB", layers.albedo); break;
      case Aov::normal: add_image("normal.", "XYZ", layers.normal); break;
      case Aov::depth: add_channel("depth.Z", Imf::FLOAT, layers.depth.data(), sizeof(float)); break;
      case Aov::id: add_channel("id", Imf::UINT, layers.id.data(), sizeof(uint32_t)); break;
    }
  }

  Imf::setGlobalThreadCount(thread_count() > 1 ? int(thread_count()) : 0);
  Imf::StdOSStream stream;
  {
    Imf::OutputFile file(stream, header);  // completes the stream as it is destroyed
    file.setFrameBuffer(buffer);
    file.writePixels(int(image.height));
  }
  return stream.str();
}

bool is_whole_exr(const std::string& file, uint32_t width, uint32_t height) {
  try {
    Imf::StdISStream stream;
    stream.str(file);
    Imf::InputFile input(stream);
    const Imath::Box2i window({0, 0}, {int(width) - 1, int(height) - 1});
    if (input.header().dataWindow() != window || !input.isComplete()) return false;
    std::vector<float> row(width);
    Imf::FrameBuffer buffer;
    buffer.insert("R", Imf::Slice(Imf::FLOAT, reinterpret_cast<char*>(row.data()), sizeof(float), 0));
    input.setFrameBuffer(buffer);
    input.readPixels(window.max.y);
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace raykiln
