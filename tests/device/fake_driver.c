// An OpenCL driver that only answers questions, and cannot open any device. FAKE_MACHINE picks its platforms.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_icd.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DEVICES = 2 };

struct _cl_device_id {
  const cl_icd_dispatch* dispatch;
  const char* name;
  cl_device_type type;
  cl_uint compute_units;
  const char* extension;  // that tells the bus
  cl_uint bus;
  const char* language;
  cl_platform_id platform;
};

struct _cl_platform_id {
  const cl_icd_dispatch* dispatch;
  const char *machine, *name;
  cl_int status;
  struct _cl_device_id devices[MOST_DEVICES];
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
  cl_uint found = 0;
  for (cl_device_id device = platform->devices; device < platform->devices + MOST_DEVICES; device++) {
    device->platform = platform;
    if ((type & device->type) && found++ < room) *out++ = device;
  }
  if (count) *count = found;
  return found > 0 ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

static cl_int answer_number(cl_ulong number, size_t size, void* out, size_t* size_out) {
  return answer(&number, size < sizeof number ? size : sizeof number, out, size_out);
}

static cl_int device_info(cl_device_id device, cl_device_info key, size_t size, void* out, size_t* size_out) {
  enum { PCI_BUS_ID_NV = 0x4008, PCI_SLOT_ID_NV, PCI_DOMAIN_ID_NV };
  const cl_device_pci_bus_info_khr place = {.pci_bus = device->bus};
  const cl_device_topology_amd topology = {.pcie = {CL_DEVICE_TOPOLOGY_TYPE_PCIE_AMD, .bus = (cl_char)device->bus}};
  switch (key) {
    case CL_DEVICE_NAME: return answer_text(device->name, out, size_out);
    case CL_DEVICE_VENDOR:
    case CL_DEVICE_VERSION:
    case CL_DRIVER_VERSION: return answer_text("OpenCL 1.2 fake", out, size_out);
    case CL_DEVICE_OPENCL_C_VERSION:
      return answer_text(device->language ? device->language : "OpenCL C 1.2", out, size_out);
    case CL_DEVICE_EXTENSIONS: return answer_text(device->extension ? device->extension : "", out, size_out);
    case CL_DEVICE_TYPE: return answer(&device->type, sizeof device->type, out, size_out);
    case CL_DEVICE_PLATFORM: return answer(&device->platform, sizeof(void*), out, size_out);
    case CL_DEVICE_MAX_COMPUTE_UNITS: return answer_number(device->compute_units, size, out, size_out);
    case CL_DEVICE_PCI_BUS_INFO_KHR: return answer(&place, sizeof place, out, size_out);
    case CL_DEVICE_TOPOLOGY_AMD: return answer(&topology, sizeof topology, out, size_out);
    case PCI_BUS_ID_NV: return answer_number(device->bus, size, out, size_out);
    case PCI_SLOT_ID_NV:
    case PCI_DOMAIN_ID_NV: return answer_number(0, size, out, size_out);
    default: return answer_number(1, size, out, size_out);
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

#define CPU(name, ...) \
  { &dispatch, name, CL_DEVICE_TYPE_CPU, __VA_ARGS__ }
#define GPU(name, ...) \
  { &dispatch, name, CL_DEVICE_TYPE_GPU, __VA_ARGS__ }
static const char khr[] = "cl_khr_pci_bus_info", nv[] = "cl_nv_device_attribute_query",
                  amd[] = "cl_amd_device_attribute_query";

static struct _cl_platform_id platforms[] = {
    {&dispatch, "", "Broken platform", CL_OUT_OF_HOST_MEMORY},
    {&dispatch, "", "Empty platform", CL_DEVICE_NOT_FOUND},
    {&dispatch, "", "First platform", CL_SUCCESS, {CPU("  Fake processor ", 1)}},
    {&dispatch, "", "Second platform", CL_SUCCESS, {GPU("Fake card", 1)}},

    {&dispatch, "clover", "Clover", CL_SUCCESS, {GPU("Old Radeon", 36, .language = "OpenCL C 1.1 ")}},

    {&dispatch,
     "crowded",
     "rusticl",
     CL_SUCCESS,
     {GPU("AMD by Mesa alone", 36, khr, 4), GPU("AMD by Mesa too", 20, khr, 200)}},
    {&dispatch,
     "crowded",
     "Portable Computing Language",
     CL_SUCCESS,
     {GPU("NVIDIA by PoCL", 28, khr, 2), CPU("Processor 1", 8)}},
    {&dispatch, "crowded", "Intel", CL_SUCCESS, {GPU("Intel Arc", 128, khr, 5), CPU("Processor 2", 8)}},
    {&dispatch, "crowded", "AMD", CL_SUCCESS, {GPU("AMD by ROCm", 10, amd, 200)}},
    {&dispatch,
     "crowded",
     "NVIDIA CUDA",
     CL_SUCCESS,
     {GPU("NVIDIA twin 1", 28, nv, 1), GPU("NVIDIA twin 2", 28, nv, 2)}}};

static cl_int platform_ids(cl_uint room, cl_platform_id* out, cl_uint* count) {
  const char* machine = getenv("FAKE_MACHINE");
  cl_uint found = 0;
  for (size_t i = 0; i < sizeof platforms / sizeof *platforms; i++)
    if (strcmp(platforms[i].machine, machine ? machine : "") == 0 && found++ < room) *out++ = &platforms[i];
  if (count) *count = found;
  return CL_SUCCESS;
}

void* clGetExtensionFunctionAddress(const char* name) {
  if (strcmp(name, "clIcdGetPlatformIDsKHR") == 0) return (void*)platform_ids;
  return strcmp(name, "clGetPlatformInfo") == 0 ? (void*)platform_info : NULL;
}
