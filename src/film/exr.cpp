#include "film/exr.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

namespace raykiln {

std::string encode_exr(const Image& image) {
  Imf::Header header(int(image.width), int(image.height));
  Imf::FrameBuffer buffer;
  const size_t pixel_bytes = image.channels * sizeof(float);
  for (uint32_t channel = 0; channel < image.channels; channel++) {
    const std::string name(1, "RGBA"[channel]);
    header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, &image.values[channel], header.dataWindow(), pixel_bytes,
                                         pixel_bytes * image.width));
  }
  Imf::StdOSStream stream;
  {
    Imf::OutputFile file(stream, header);  // completes the stream as it is destroyed
    file.setFrameBuffer(buffer);
    file.writePixels(int(image.height));
  }
  return stream.str();
}

}  // namespace raykiln
