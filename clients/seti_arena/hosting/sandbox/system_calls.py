"""A seccomp filter for the system calls that would get round the namespaces or the limits."""

import errno
import struct
from typing import NamedTuple

ARCHITECTURES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}


class _Refusal(NamedTuple):
    numbers: tuple[int, int]
    """On each of the architectures."""
    error: int = errno.ENOSYS
    only_if: tuple[int, int, int] | None = None
    """An argument's index, a mask, and the value that the masked argument must have."""


_NEW_USER = 0x10000000
_SHARED_ANONYMOUS = 0x21
_ALL = 0xFFFFFFFF
_REFUSED = {
    # In a user namespace of its own, a bot could mount a file system of any size.
    "unshare": _Refusal((272, 97), errno.EPERM),
    "clone": _Refusal((56, 220), errno.EPERM, (0, _NEW_USER, _NEW_USER)),
    "clone3": _Refusal((435, 435)),
    # These hold memory that counts against no process.
    "mmap": _Refusal((9, 222), errno.EPERM, (3, _SHARED_ANONYMOUS, _SHARED_ANONYMOUS)),
    "memfd_create": _Refusal((319, 279)),
    "memfd_secret": _Refusal((447, 447)),
    "shmget": _Refusal((29, 194)),
    "msgget": _Refusal((68, 186)),
    "semget": _Refusal((64, 190)),
    "vmsplice": _Refusal((278, 75)),
    # The organiser's keyring is inherited, and would keep notes too.
    "add_key": _Refusal((248, 217)),
    "request_key": _Refusal((249, 218)),
    "keyctl": _Refusal((250, 219)),
    # Bubblewrap's own first process is under no limits.
    "ptrace": _Refusal((101, 117), errno.EPERM),
    "process_vm_writev": _Refusal((311, 271), errno.EPERM),
    # These reach past the namespaces.
    "socket, to a virtual machine's host": _Refusal((41, 198), errno.EAFNOSUPPORT, (0, _ALL, 40)),
    "socket, to the kernel's ciphers": _Refusal((41, 198), errno.EAFNOSUPPORT, (0, _ALL, 38)),
    "io_uring_setup": _Refusal((425, 425)),
    "bpf": _Refusal((321, 280)),
    "perf_event_open": _Refusal((298, 241)),
    "syslog": _Refusal((103, 116)),
}

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_NUMBER_AT, _ARCHITECTURE_AT, _ARGUMENTS_AT = 0, 4, 16
_KILL, _FAIL, _ALLOW = 0x80000000, 0x00050000, 0x7FFF0000
_X32_CALLS = 0x40000000


def seccomp_filter(machine: str) -> bytes:
    """As classic BPF. A 32-bit program, whose calls have other numbers, is killed."""
    program = [
        _step(_LOAD, _ARCHITECTURE_AT),
        _step(_IF_EQUAL, ARCHITECTURES[machine], otherwise_skip=2),
        _step(_LOAD, _NUMBER_AT),
        _step(_IF_AT_LEAST, _X32_CALLS, otherwise_skip=1),
        _step(_RETURN, _KILL),
    ]
    for refusal in _REFUSED.values():
        steps = [_step(_RETURN, _FAIL | refusal.error)]
        if refusal.only_if:
            index, mask, value = refusal.only_if
            masked = [_step(_LOAD, _ARGUMENTS_AT + 8 * index), _step(_AND, mask)]
            steps = [*masked, _step(_IF_EQUAL, value, otherwise_skip=1), *steps]
        number = refusal.numbers[list(ARCHITECTURES).index(machine)]
        program += [_step(_LOAD, _NUMBER_AT), _step(_IF_EQUAL, number, len(steps)), *steps]
    return b"".join([*program, _step(_RETURN, _ALLOW)])


def _step(code: int, value: int, otherwise_skip: int = 0) -> bytes:
    return struct.pack("=HBBI", code, 0, otherwise_skip, value)
