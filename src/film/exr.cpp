#include "film/exr.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>

#include "core/threads.h"
#include "film/film_header.h"

namespace raykiln {

namespace {

// Imath multiplies a row by a matrix.
Imath::M44d matrix_of(const Transform& t) {
  return {t.x.x, t.x.y, t.x.z, 0, t.y.x,      t.y.y,      t.y.z,      0,
          t.z.x, t.z.y, t.z.z, 0, t.origin.x, t.origin.y, t.origin.z, 1};
}

// In the two standard attributes the camera looks along +z, and the picture runs from 0 to 1, right and down.
void add_camera(Imf::Header& header, const CameraPose& pose, double width, double height) {
  const Imath::M44d to_camera = matrix_of(scaling({1, 1, -1}) * inverse(pose.to_world));
  Imf::addWorldToCamera(header, Imath::M44f(to_camera));
  header.insert("cameraToWorld", Imf::M44dAttribute(matrix_of(pose.to_world)));
  if (pose.projection == Projection::panoramic) return;
  const double x = pose.principal_point[0] / width, y = pose.principal_point[1] / height,
               wide = pose.focal_length / width, high = -pose.focal_length / height;
  const Imath::M44d flat(wide, 0, 0, 0, 0, high, 0, 0, 0, 0, 1, 0, x, y, 0, 1),
      deep(wide, 0, 0, 0, 0, high, 0, 0, x, y, 0, 1, 0, 0, 1, 0);
  Imf::addWorldToNDC(header, Imath::M44f(to_camera * (pose.projection == Projection::orthographic ? flat : deep)));
}

// The background keeps its depth, and is at the origin.
Image layer_from_depth(Aov kind, const AovLayers& layers, const CameraPose& pose, uint32_t width, uint32_t height) {
  Image layer(width, height, kind == Aov::position ? 3 : 1);
  parallel_for(height, 32, [&](size_t top, size_t bottom) {
    for (size_t y = top; y < bottom; y++)
      for (size_t x = 0, pixel = y * width; x < width; x++, pixel++) {
        const Vec3 point = pose.point_at(double(x) + 0.5, double(y) + 0.5, layers.depth[pixel]);
        const bool has_plane = layers.id[pixel] != 0 && pose.projection != Projection::panoramic;
        if (kind == Aov::planar_depth) layer.values[pixel] = has_plane ? float(-point.z) : layers.depth[pixel];
        if (kind == Aov::position && layers.id[pixel] != 0) layer.set_color(pixel, pose.to_world.point(point));
      }
  });
  return layer;
}

}  // namespace

std::string encode_exr(const Image& image, const PictureNotes& notes, const std::vector<Aov>& wanted) {
  Imf::Header header(int(image.width), int(image.height));
  if (notes.pose) add_camera(header, *notes.pose, image.width, image.height);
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
  Image planar_depth, position;
  for (const Aov layer : notes.layers == nullptr || notes.layers->empty() ? std::vector<Aov>{} : wanted) {
    const AovLayers& layers = *notes.layers;
    const auto from_depth = [&] {
      return layer_from_depth(layer, layers, notes.pose.value(), image.width, image.height);
    };
    if (layer == Aov::id && !layers.id_names.empty())
      header.insert("idNames", Imf::StringAttribute(id_names_text(layers.id_names)));
    switch (layer) {
      case Aov::planar_depth: add_image("planar_depth.", "Z", planar_depth = from_depth()); break;
      case Aov::position: add_image("position.", "XYZ", position = from_depth()); break;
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
