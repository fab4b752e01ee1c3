// An OpenCL driver that only answers questions. It lists a broken platform, an empty one, a CPU's and a GPU's, in that
// order, and cannot open any device.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_icd.h>
#include <string.h>

struct _cl_device_id {
  const cl_icd_dispatch* dispatch;
  const char* name;
  cl_device_type type;
};

struct _cl_platform_id {
  const cl_icd_dispatch* dispatch;
  const char* name;
  cl_int status;
  struct _cl_device_id device;
};

static cl_int answer(const void* value, size_t size, void* out, size_t* size_out) {
  if (out) memcpy(out, value, size);
  if (size_out) *size_out = size;
  return CL_SUCCESS;
}

static cl_int answer_text(const char* text, void* out, size_t* size_out) {
  return answer(text, strlen(text) + 1, out, size_out);
}

static cl_int platform_info(cl_platform_id platform, cl_platform_info key, size_t size, void* out, size_t* size_out) {
  (void)size;
  switch (key) {
    case CL_PLATFORM_NAME: return answer_text(platform->name, out, size_out);
    case CL_PLATFORM_EXTENSIONS: return answer_text("cl_khr_icd", out, size_out);
    default: return answer_text("OpenCL 1.2 fake", out, size_out);
  }
}

static cl_int device_ids(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* out,
                         cl_uint* count) {
  if (platform->status != CL_SUCCESS) return platform->status;
  if (!(type & platform->device.type)) return CL_DEVICE_NOT_FOUND;
  if (room > 0) *out = &platform->device;
  if (count) *count = 1;
  return CL_SUCCESS;
}

static cl_int device_info(cl_device_id device, cl_device_info key, size_t size, void* out, size_t* size_out) {
  const cl_ulong one = 1;
  const cl_platform_id platform = (cl_platform_id)((char*)device - offsetof(struct _cl_platform_id, device));
  switch (key) {
    case CL_DEVICE_NAME: return answer_text(device->name, out, size_out);
    case CL_DEVICE_VENDOR:
    case CL_DEVICE_VERSION:
    case CL_DRIVER_VERSION: return answer_text("OpenCL 1.2 fake", out, size_out);
    case CL_DEVICE_TYPE: return answer(&device->type, sizeof device->type, out, size_out);
    case CL_DEVICE_PLATFORM: return answer(&platform, sizeof(void*), out, size_out);
    default: return answer(&one, size < sizeof one ? size : sizeof one, out, size_out);
  }
}

static cl_int keep_device(cl_device_id device) { return device ? CL_SUCCESS : CL_INVALID_DEVICE; }

static cl_context create_context(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                                 void (*notify)(const char*, const void*, size_t, void*), void* data, cl_int* status) {
  (void)properties, (void)count, (void)devices, (void)notify, (void)data;
  *status = CL_DEVICE_NOT_AVAILABLE;
  return NULL;
}

static const cl_icd_dispatch dispatch = {.clGetPlatformInfo = platform_info,
                                         .clGetDeviceIDs = device_ids,
                                         .clGetDeviceInfo = device_info,
                                         .clRetainDevice = keep_device,
                                         .clReleaseDevice = keep_device,
                                         .clCreateContext = create_context};

static struct _cl_platform_id platforms[] = {
    {&dispatch, "Broken platform", CL_OUT_OF_HOST_MEMORY},
    {&dispatch, "Empty platform", CL_DEVICE_NOT_FOUND},
    {&dispatch, "First platform", CL_SUCCESS, {&dispatch, "  Fake processor ", CL_DEVICE_TYPE_CPU}},
    {&dispatch, "Second platform", CL_SUCCESS, {&dispatch, "Fake card", CL_DEVICE_TYPE_GPU}}};

static cl_int platform_ids(cl_uint room, cl_platform_id* out, cl_uint* count) {
  const cl_uint total = sizeof platforms / sizeof *platforms;
  for (cl_uint i = 0; i < room && i < total; i++) out[i] = &platforms[i];
  if (count) *count = total;
  return CL_SUCCESS;
}

void* clGetExtensionFunctionAddress(const char* name) {
  if (strcmp(name, "clIcdGetPlatformIDsKHR") == 0) return (void*)platform_ids;
  return strcmp(name, "clGetPlatformInfo") == 0 ? (void*)platform_info : NULL;
}
