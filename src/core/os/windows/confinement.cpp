#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <initializer_list>

#include "core/os/confinement.h"

namespace raykiln {

namespace {

HANDLE own_job = nullptr;
JOBOBJECT_EXTENDED_LIMIT_INFORMATION job_limits{};

}  // namespace

// A job's time counts from when its limit is set, in units of 100 ns.
void allow_seconds(uint64_t seconds) {
  job_limits.BasicLimitInformation.PerJobUserTimeLimit.QuadPart = LONGLONG(seconds * 10'000'000);
  SetInformationJobObject(own_job, JobObjectExtendedLimitInformation, &job_limits, sizeof job_limits);
}

std::FILE* confine_process(uint64_t bytes, uint64_t seconds) {
  own_job = CreateJobObjectW(nullptr, nullptr);
  job_limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_JOB_TIME | JOB_OBJECT_LIMIT_PROCESS_MEMORY | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  job_limits.ProcessMemoryLimit = bytes;
  allow_seconds(seconds);
  AssignProcessToJobObject(own_job, GetCurrentProcess());
  for (std::FILE* stream : {stdin, stdout}) _setmode(_fileno(stream), _O_BINARY);
  std::FILE* output = _fdopen(_dup(_fileno(stdout)), "wb");
  const int nowhere = _open("NUL", _O_WRONLY);
  _dup2(nowhere, _fileno(stdout)), _dup2(nowhere, _fileno(stderr));
  return output;
}

}  // namespace raykiln
