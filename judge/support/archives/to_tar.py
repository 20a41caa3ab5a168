"""A script: turns the 7z or RAR archive on standard input into a tar on standard output.

libarchive is C code and the archive is a stranger's, so this is a process of its own, with limits. A
hang or a crash then costs one archive. Its arguments are the most bytes and CPU seconds that it may use.
"""

import stat
import sys
import tarfile
import tempfile

DAMAGED, NO_LIBRARY, TOO_LARGE = 1, 3, 4  # exit codes
_MEMORY = 2 * 2**30
_RAR5 = b"Rar!\x1a\x07\x01\x00"


def main(most_bytes: int, seconds: int) -> int:
    import resource  # which only Unix has

    for limit, most in (
        (resource.RLIMIT_CPU, seconds),
        (resource.RLIMIT_AS, _MEMORY),
        (resource.RLIMIT_FSIZE, 2 * most_bytes),
        (resource.RLIMIT_CORE, 0),
    ):
        ceiling = resource.getrlimit(limit)[1]
        resource.setrlimit(limit, (most if ceiling < 0 else min(most, ceiling),) * 2)
    try:
        import libarchive
    except (ImportError, OSError, AttributeError, TypeError):
        return NO_LIBRARY
    # Some of libarchive's filters would start other programs.
    with (
        libarchive.fd_reader(0, filter_name="none") as archive,
        tarfile.open(fileobj=sys.stdout.buffer, mode="w", encoding="utf-8") as tar,
    ):
        for entry in archive:
            most_bytes -= entry.size or 0
            if most_bytes < 0:
                return TOO_LARGE
            name = entry.pathname
            info = tarfile.TarInfo(name if isinstance(name, str) else name.decode(errors="surrogateescape"))
            info.mode = stat.S_IMODE(entry.mode)
            with tempfile.SpooledTemporaryFile(2**24) as content:
                if entry.isreg and not entry.islnk:
                    for block in entry.get_blocks(2**16):
                        content.write(block)
                    info.size = content.tell()
                    content.seek(0)
                    if info.size != entry.size:  # how an encrypted RAR 5 file shows, if it is not compressed
                        return DAMAGED
                else:
                    info.type = tarfile.DIRTYPE if entry.isdir else tarfile.SYMTYPE
                tar.addfile(info, content)
    _verify_stored_files()
    return 0


def _verify_stored_files() -> None:
    """libarchive passes over the checksum of a file that RAR 5 did not compress. A wrong one raises."""
    sys.stdin.buffer.seek(0)
    if sys.stdin.buffer.read(len(_RAR5)) == _RAR5:
        import rarfile

        with rarfile.RarFile(sys.stdin.buffer) as archive:
            for info in archive.infolist():
                if info.is_file() and info.compress_type == rarfile.RAR_M0 and not info.file_redir:
                    with archive.open(info) as stream:
                        while stream.read(2**16):
                            pass


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
