"""`worker.confine` on Windows, where a job object caps a process's memory."""

import ctypes
import os
import sys
import threading
from ctypes import c_size_t, c_uint32, c_uint64, c_void_p

assert sys.platform == "win32"

_MILLISECONDS_BETWEEN_LOOKS = 25

# Windows' own names.
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000
_JOB_OBJECT_EXTENDED_LIMIT_INFORMATION = 9
_JOB_OBJECT_LIMIT_PROCESS_MEMORY = 0x100
_JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION = 0x400
_SYNCHRONIZE = 0x100000
_WAIT_TIMEOUT = 0x102

_THIS_PROCESS = c_void_p(-1)
_kernel = ctypes.WinDLL("kernel32")
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = c_void_p


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("times", c_uint64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("classes", c_uint32 * 2),
    )


class _ExtendedLimits(ctypes.Structure):
    _fields_ = (
        ("basic", _BasicLimits),
        ("io_counters", c_uint64 * 6),
        ("process_memory", c_size_t),
        ("job_memory_and_peaks", c_size_t * 3),
    )


class _MemoryCounters(ctypes.Structure):
    _fields_ = (
        ("size_and_faults", c_uint32 * 2),
        ("working_set_and_pools", c_size_t * 6),
        ("committed", c_size_t),
        ("peak_committed", c_size_t),
    )


def confine(memory: int, parent: int) -> None:
    most = _committed() + memory
    server = c_void_p(_kernel.OpenProcess(_SYNCHRONIZE, False, parent))
    threading.Thread(target=_watch, args=(server, most), daemon=True).start()
    _kernel.SetPriorityClass(_THIS_PROCESS, _BELOW_NORMAL_PRIORITY_CLASS)
    limits = _ExtendedLimits(process_memory=most)
    limits.basic.flags = _JOB_OBJECT_LIMIT_PROCESS_MEMORY | _JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
    job = c_void_p(_kernel.CreateJobObjectW(None, None))
    _kernel.SetInformationJobObject(
        job, _JOB_OBJECT_EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
    )
    _kernel.AssignProcessToJobObject(job, _THIS_PROCESS)


def _watch(server: c_void_p, most: int) -> None:
    """End with the server. Also end past the cap: a job can be refused, and Wine does not enforce one."""
    while _kernel.WaitForSingleObject(server, _MILLISECONDS_BETWEEN_LOOKS) == _WAIT_TIMEOUT:
        if _committed() > most:
            break
    os._exit(1)


def _committed() -> int:
    counters = _MemoryCounters()
    _kernel.K32GetProcessMemoryInfo(_THIS_PROCESS, ctypes.byref(counters), ctypes.sizeof(counters))
    return int(counters.committed)
