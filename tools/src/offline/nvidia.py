"""SOURCE PTX OPTIONS: NVIDIA's OpenCL compiler. It has a process of its own, since it may never finish."""

import ctypes
import sys
from pathlib import Path


def main(source_file: str, assembly_file: str, options: str) -> int:
    source, log, assembly = Path(source_file).read_bytes(), ctypes.c_char_p(), ctypes.c_char_p()
    status: int = ctypes.CDLL("libnvidia-nvvm.so.4").NvCliCompileProgram(
        ctypes.byref(ctypes.c_char_p(source)),
        1,
        ctypes.byref(ctypes.c_size_t(len(source))),
        f"{options} -cl-nv-cstd=CL1.2 -nv-m64".encode(),
        ctypes.byref(log),
        ctypes.byref(assembly),
    )
    print((log.value or b"").decode())
    Path(assembly_file).write_bytes(assembly.value or b"")
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
