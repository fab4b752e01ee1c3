#include "formats/text/byte_stream.h"

#include <zlib.h>

#include <cerrno>
#include <cstring>

#include "core/error.h"
#include "formats/file_limits.h"

namespace raykiln {
namespace {

uint64_t most_from_gzip(uint64_t compressed) {
  return file_limits::gzip_free_bytes + file_limits::gzip_ratio * compressed;
}

}  // namespace

ByteStream::ByteStream(const std::filesystem::path& path) : path_(path.string()), file_(nullptr, gzclose) {
  std::error_code failure;
  if (std::filesystem::is_other(path, failure))
    throw input_error("cannot read ", path_, ": it is read more than once, so it cannot be a pipe or a device");
  const uint64_t size = std::filesystem::file_size(path, failure);
  if (failure) throw input_error("cannot read ", path_, ": ", failure.message());
  file_.reset(gzopen(path.string().c_str(), "rbe"));
  if (!file_) throw input_error("cannot read ", path_, ": ", std::strerror(errno));
  gzbuffer(file_.get(), 1 << 16);
  size_bound_ = gzdirect(file_.get()) != 0 ? size : most_from_gzip(size);
}

size_t ByteStream::append_to(std::string& bytes, size_t count) {
  const size_t old_size = bytes.size();
  bytes.resize(old_size + count);
  const size_t got = gzfread(bytes.data() + old_size, 1, count, file_.get());
  bytes.resize(old_size + got);

  int status = Z_OK;
  gzerror(file_.get(), &status);
  if (status == Z_ERRNO) throw input_error("cannot read ", path_, ": ", std::strerror(errno));
  if (status != Z_OK && status != Z_BUF_ERROR) throw input_error(path_, ": the gzip stream is damaged");
  is_cut_off_ = status == Z_BUF_ERROR;
  if (uint64_t(gztell(file_.get())) > most_from_gzip(gzoffset(file_.get())))
    throw input_error(path_, ": it expands more than ", file_limits::gzip_ratio,
                      " times, which is the limit for gzip; if that is as it should be, unpack it first");
  return got;
}

void ByteStream::seek(uint64_t offset) {
  gzclearerr(file_.get());
  if (gzseek(file_.get(), z_off_t(offset), SEEK_SET) < 0) throw input_error("cannot go back in ", path_);
  is_cut_off_ = false;
}

}  // namespace raykiln
