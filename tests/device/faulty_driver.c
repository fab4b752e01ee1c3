// Preloaded in front of the OpenCL loader, this makes chosen calls fail. FAULTY_DRIVER holds the faults, each as
// "CALL FIRST TIMES ERROR LOSES_CONTEXT DEVICE;", and FAULTY_CLOCK spoils the profiling clock. See support/faults.h.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL(function) (__extension__(__typeof__(&function)) dlsym(RTLD_NEXT, #function))

enum { MOST_FAULTS = 16, MOST_LOSSES = 256, MOST_DEVICES = 64 };

static struct Fault {
  char call[16], device[128];
  long first, times, calls_seen;
  int error, loses_context;
} faults[MOST_FAULTS];

static struct Loss {
  cl_context context;
  cl_int error;
} losses[MOST_LOSSES];

static int fault_count, loss_count;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

__attribute__((constructor)) static void read_faults(void) {
  const char* text = getenv("FAULTY_DRIVER");
  for (int length = 0; text && *text; text += length, length = 0) {
    struct Fault* fault = &faults[fault_count];
    if (fault_count++ < MOST_FAULTS)
      sscanf(text, "%15s %ld %ld %d %d %127[^;];%n", fault->call, &fault->first, &fault->times, &fault->error,
             &fault->loses_context, fault->device, &length);
    if (length > 0) continue;
    fprintf(stderr, "faulty driver: cannot read \"%s\"\n", text);
    abort();
  }
}

// Counts the devices of all platforms in turn, as "raykiln devices" does.
static long index_of(cl_device_id device) {
  cl_platform_id platforms[MOST_DEVICES];
  cl_device_id devices[MOST_DEVICES];
  cl_uint platform_count = 0, found = 0, count = 0;
  clGetPlatformIDs(MOST_DEVICES, platforms, &platform_count);
  for (cl_uint i = 0; i < platform_count; i++)
    if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, MOST_DEVICES - count, devices + count, &found) == CL_SUCCESS)
      count += found;
  for (cl_uint i = 0; i < count; i++)
    if (devices[i] == device) return i;
  return -1;
}

static bool is_chosen(cl_device_id device, const char* choice) {
  if (strcmp(choice, "all") == 0) return true;
  char *end, name[256] = "";
  const long index = strtol(choice, &end, 10);
  if (*end == '\0') return index == index_of(device);
  clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL);
  return strcasestr(name, choice) != NULL;
}

// Counts one call, and gives the error that it is to end in, or CL_SUCCESS.
static cl_int verdict_on(const char* call, cl_device_id device, cl_context context) {
  cl_int error = CL_SUCCESS;
  pthread_mutex_lock(&mutex);
  for (int i = 0; i < loss_count; i++)
    if (losses[i].context == context) error = losses[i].error;
  for (struct Fault* fault = faults; fault < faults + fault_count && error == CL_SUCCESS; fault++) {
    if (strcmp(fault->call, call) != 0 || !is_chosen(device, fault->device)) continue;
    const long earlier_failures = ++fault->calls_seen - fault->first;
    if (earlier_failures < 0 || earlier_failures >= fault->times) continue;
    error = fault->error;
    fprintf(stderr, "faulty driver: %s %ld fails\n", call, fault->calls_seen);
    if (fault->loses_context && context && loss_count < MOST_LOSSES) {
      clRetainContext(context);  // or a new context could get its address
      losses[loss_count++] = (struct Loss){context, error};
    }
  }
  pthread_mutex_unlock(&mutex);
  return error;
}

static cl_int verdict_in_context(const char* call, cl_context context) {
  cl_device_id devices[MOST_DEVICES] = {NULL};
  clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, devices, NULL);
  return verdict_on(call, devices[0], context);
}

static cl_int verdict_in_queue(const char* call, cl_command_queue queue) {
  cl_context context = NULL;
  clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
  return verdict_in_context(call, context);
}

static void* refuse(cl_int error, cl_int* error_out) {
  if (error_out) *error_out = error;
  return NULL;
}

cl_context clCreateContext(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                           void (*notify)(const char*, const void*, size_t, void*), void* data, cl_int* error_out) {
  const cl_int error = verdict_on("context", devices[0], NULL);
  return error ? refuse(error, error_out) : REAL(clCreateContext)(properties, count, devices, notify, data, error_out);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                      void (*notify)(cl_program, void*), void* data) {
  // Without a real build there would be no log to ask for.
  const cl_int real_error = REAL(clBuildProgram)(program, count, devices, options, notify, data);
  cl_context context = NULL;
  clGetProgramInfo(program, CL_PROGRAM_CONTEXT, sizeof(cl_context), &context, NULL);
  return real_error ? real_error : verdict_in_context("build", context);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* source, cl_int* error_out) {
  const cl_int error = verdict_in_context("allocation", context);
  return error ? refuse(error, error_out) : REAL(clCreateBuffer)(context, flags, size, source, error_out);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                              const size_t* items, const size_t* group, cl_uint count, const cl_event* awaited,
                              cl_event* event) {
  const cl_int error = verdict_in_queue("launch", queue);
  return error ? error
               : REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, items, group, count, awaited, event);
}

cl_int clWaitForEvents(cl_uint count, const cl_event* events) {
  const cl_int real_error = REAL(clWaitForEvents)(count, events);
  cl_context context = NULL;
  clGetEventInfo(events[0], CL_EVENT_CONTEXT, sizeof(cl_context), &context, NULL);
  return real_error ? real_error : verdict_in_context("wait", context);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size,
                           void* destination, cl_uint count, const cl_event* awaited, cl_event* event) {
  const cl_int error = verdict_in_queue("read", queue);
  if (error) memset(destination, 0x5a, size);
  return error ? error
               : REAL(clEnqueueReadBuffer)(queue, buffer, blocks, offset, size, destination, count, awaited, event);
}

static bool clock_is(const char* fault) {
  const char* chosen = getenv("FAULTY_CLOCK");
  return chosen && strcmp(chosen, fault) == 0;
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info key, size_t size, void* out, size_t* size_out) {
  if (clock_is("absent")) return CL_PROFILING_INFO_NOT_AVAILABLE;
  const cl_int error = REAL(clGetEventProfilingInfo)(event, key, size, out, size_out);
  if (error || !out) return error;
  cl_ulong *stamp = out, start = 0;
  REAL(clGetEventProfilingInfo)(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
  if (clock_is("slow")) *stamp /= 42;
  if (clock_is("short") && key == CL_PROFILING_COMMAND_END) *stamp = start + (*stamp - start) / 42;
  if (clock_is("backwards")) *stamp = ~*stamp;
  if (clock_is("stopped")) *stamp = 0;
  return CL_SUCCESS;
}

// The remaining calls fail only on a context that has been lost.

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size,
                            const void* source, cl_uint count, const cl_event* awaited, cl_event* event) {
  const cl_int error = verdict_in_queue("", queue);
  return error ? error : REAL(clEnqueueWriteBuffer)(queue, buffer, blocks, offset, size, source, count, awaited, event);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_size,
                           size_t offset, size_t size, cl_uint count, const cl_event* awaited, cl_event* event) {
  const cl_int error = verdict_in_queue("", queue);
  return error ? error
               : REAL(clEnqueueFillBuffer)(queue, buffer, pattern, pattern_size, offset, size, count, awaited, event);
}

cl_int clFinish(cl_command_queue queue) {
  const cl_int real_error = REAL(clFinish)(queue);
  return real_error ? real_error : verdict_in_queue("", queue);
}
