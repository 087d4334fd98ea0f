"""Shut a process in for good, with all that it starts. This needs Linux.

Landlock decides which files it may open and which processes it may signal. A seccomp filter
refuses what Landlock does not cover: sockets, and changes to a file's permissions and dates.
"""

import ctypes
import errno
import os
import site
import socket
import sys
import sysconfig
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

import bfskit
import gridlib
from gridlib.errors import InputError

PACKAGES = [Path(package.__path__[0]).resolve() for package in (gridlib, bfskit)]
SYSTEM_FOLDERS = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/share/fonts"]
SYSTEM_FILES = ["/etc/ld.so.cache", "/dev/urandom"]
LARGEST_FILE = 256 * 2**20
# Which version of Landlock brought each protection.
TRUNCATING_VERSION = 3
SIGNALS_VERSION = 6

SECCOMP_LIBRARY = "libseccomp.so.2"
ALLOW = 0x7FFF0000
REFUSE = 0x00050000 | errno.EPERM
MASKED_EQUAL = 7
SOCKET_TYPE_MASK = 0xF
REFUSED_CALLS = [
    *("socket", "io_uring_setup"),  # io_uring can make sockets too
    *("chmod", "fchmod", "fchmodat"),
    *("chown", "fchown", "lchown", "fchownat"),
    *("utime", "utimes", "futimesat", "utimensat"),
    *("setxattr", "lsetxattr", "fsetxattr", "removexattr", "lremovexattr", "fremovexattr"),
    *("keyctl", "add_key", "request_key"),  # the kernel's store of the user's secrets
    *("shmget", "shmat", "msgget", "msgsnd", "msgrcv", "semget"),
    "truncate",
]
# An older libseccomp does not know these names. Their numbers are the same on every processor.
NEWER_CALLS = {"fchmodat2": 452, "setxattrat": 463, "removexattrat": 466, "file_setattr": 469}
CAPABILITIES_VERSION = 0x20080522


class _ArgumentTest(ctypes.Structure):
    """libseccomp's `scmp_arg_cmp`."""

    _fields_ = [
        ("argument", ctypes.c_uint),
        ("comparison", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    ]


def require_confinement(private: Iterable[Path]) -> None:
    """Raise InputError unless submissions can be confined here, and kept from these paths."""
    obstacle = _obstacle()
    if obstacle:
        raise InputError(
            f"nothing was graded, because submissions cannot be confined here: {obstacle}. "
            "Grade on Linux, or in a Linux container. Or pass --unconfined, which lets each "
            "submission read, change and delete whatever you can."
        )
    for path in private:
        for folder in _readable_folders():
            if path.resolve().is_relative_to(folder):
                raise InputError(
                    f"nothing was graded, because {path} lies inside {folder}, which every "
                    "submission may read in order to run Python. Move it somewhere else."
                )


def _obstacle() -> str | None:
    if sys.platform != "linux":
        return "this system is not Linux"
    if find_spec("py_landlock") is None:
        return 'py-landlock is missing (in a clone, pip install -e ".[grading]")'
    from py_landlock import LandlockError, get_abi_version

    try:
        get_abi_version()
    except LandlockError:
        return "this Linux has no Landlock, which came with version 5.13, or has it switched off"
    try:
        ctypes.CDLL(SECCOMP_LIBRARY)
    except OSError:
        return "libseccomp is missing (on Debian and Ubuntu, apt install libseccomp2)"
    return None


def gaps() -> list[str]:
    """What this kernel is too old to prevent."""
    from py_landlock import get_abi_version

    notes = []
    if get_abi_version() < TRUNCATING_VERSION:
        notes.append("On this Linux, older than 6.2, a submission could empty Python's own files.")
    if get_abi_version() < SIGNALS_VERSION:
        notes.append("On this Linux, older than 6.12, a submission could end your other programs.")
    return notes


def _readable_folders() -> list[Path]:
    """Python and its packages. A clone of the kit is not among them: a course may lie there."""
    folders: list[str | Path] = [*SYSTEM_FOLDERS, *PACKAGES]
    folders += [sysconfig.get_path("stdlib"), *site.getsitepackages()]
    if site.ENABLE_USER_SITE:
        folders.append(site.getusersitepackages())
    for prefix in (sys.prefix, sys.base_prefix):
        folders += [Path(prefix, "lib"), Path(prefix, "lib64")]
    return [Path(folder).resolve() for folder in folders if os.path.isdir(folder)]


def confine(scratch: Path, also_readable: Path) -> None:
    """From now on, this process can write only in `scratch`, and read little else."""
    import resource  # Windows has none

    resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE, LARGEST_FILE))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    _confine_files(scratch, also_readable)
    _refuse_calls()
    _drop_capabilities()


def _confine_files(scratch: Path, also_readable: Path) -> None:
    from py_landlock import AccessFs, Landlock

    files = [*SYSTEM_FILES, sys.executable, os.path.join(sys.prefix, "pyvenv.cfg")]
    rules = Landlock(strict=False)  # an older kernel enforces what it knows, and `gaps` says so
    rules.allow_read(*_readable_folders(), also_readable)
    rules.allow_execute(*_readable_folders(), sys.executable)
    rules.add_path_rule(*filter(os.path.exists, files), access=AccessFs.READ_FILE)
    rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    # The checker watches its worker there. Other processes' memory and environment stay shut.
    rules.add_path_rule("/proc", access=AccessFs.READ_FILE)
    rules.allow_read_write(scratch)
    rules.add_path_rule(scratch, access=AccessFs.REFER)
    rules.apply()


def _refuse_calls() -> None:
    seccomp = ctypes.CDLL(SECCOMP_LIBRARY)
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(ctypes.c_uint32(ALLOW)))

    def number_of(name: str) -> int:
        return int(seccomp.seccomp_syscall_resolve_name(name.encode()))

    for number in [*map(number_of, REFUSED_CALLS), *NEWER_CALLS.values()]:
        _must_succeed(seccomp.seccomp_rule_add_array(rules, REFUSE, number, 0, None))
    # A pair of stream sockets is only a pipe, but a datagram can be sent to any local service.
    for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):
        test = ctypes.byref(_ArgumentTest(1, MASKED_EQUAL, SOCKET_TYPE_MASK, kind))
        _must_succeed(
            seccomp.seccomp_rule_add_array(rules, REFUSE, number_of("socketpair"), 1, test)
        )
    _must_succeed(seccomp.seccomp_load(rules))


def _drop_capabilities() -> None:
    """In a container the teacher is often root, whose powers go beyond files."""
    header = (ctypes.c_uint32 * 2)(CAPABILITIES_VERSION, 0)
    no_capabilities = (ctypes.c_uint32 * 6)()
    _must_succeed(ctypes.CDLL(None).capset(header, no_capabilities))


def _must_succeed(status: int) -> None:
    if status != 0:
        raise OSError(f"the kernel refused to confine this process (status {status})")
