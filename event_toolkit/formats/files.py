"""Lines in, and whole files out."""

import gzip
import io
import os
import re
import shutil
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, BinaryIO, NamedTuple, TextIO, cast

from event_toolkit.errors import InputError

STANDARD_STREAM = "-"
MAX_LINE_LENGTH = 20_000_000
BOM = "\ufeff"
#: What a damaged zip archive raises. RuntimeError is for a password or an unknown compression.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, UnicodeError)

# What `surrogateescape` makes of a bad byte; and NUL, which gives away UTF-16 and binary files.
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")


class Line(NamedTuple):
    file: str
    number: int
    text: str

    @property
    def origin(self) -> str:
        return f"{self.file}, line {self.number}"


class BadLineError(InputError):
    """A line that is not in the file's encoding."""

    #: As far as it could be read.
    line: Line


def is_gzipped(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".gz"


def suffix_of(path: str | Path) -> str:
    """The suffix that tells the format, in lower case: `.csv` for `a.CSV` and for `a.csv.gz`."""
    return Path(Path(path).stem if is_gzipped(path) else path).suffix.lower()


def open_bytes(path: str | Path) -> BinaryIO:
    """Open a file for reading, or standard input for `-`. A `.gz` file is unpacked as it is read."""
    if path == STANDARD_STREAM:
        return open(sys.stdin.fileno(), "rb", closefd=False)
    return cast(BinaryIO, gzip.open(path)) if is_gzipped(path) else open(path, "rb")


def read_lines(path: str | Path, encoding: str = "utf-8") -> Iterator[Line]:
    """Stream a file, or standard input for `-`, without its line ends."""
    for line in scan_lines(path, encoding):
        if isinstance(line, InputError):
            raise line
        yield line


def scan_lines(path: str | Path, encoding: str = "utf-8") -> Iterator[Line | InputError]:
    """As `read_lines`, but yield the error of a line that is not in the encoding, and go on."""
    name = "standard input" if path == STANDARD_STREAM else str(path)
    advice = f"not {encoding.upper()} text. Name its encoding with --encoding (dataset_reader.encoding in a config)"
    advice += ", such as gb18030 for GBK, or utf-16."
    try:
        with open_bytes(path) as source, io.TextIOWrapper(source, encoding, errors="surrogateescape") as file:
            for number, text in enumerate(iter(partial(file.readline, MAX_LINE_LENGTH + 1), ""), start=1):
                line = Line(name, number, text.removesuffix("\n"))
                if len(line.text) > MAX_LINE_LENGTH:
                    raise InputError(f"{line.origin}: longer than the limit of {MAX_LINE_LENGTH:,} characters.")
                if _NOT_TEXT.search(text):
                    (bad := BadLineError(f"{line.origin}: {advice}")).line = line
                    yield bad
                else:
                    yield line._replace(text=line.text.removeprefix(BOM)) if number == 1 else line
    except UnicodeError as error:
        raise InputError(f"{name}: {advice}") from error
    except LookupError as error:
        raise InputError(f"{name}: {error}") from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{name}: not a whole gzip file ({error}).") from error


def descriptor_of(path: str | Path) -> int | None:
    """The open file that an output such as `-`, `/dev/stdout` or `/dev/fd/3` stands for. None for any other path."""
    if path == STANDARD_STREAM:
        return sys.stdout.fileno()
    link = Path(path).absolute()
    while link.exists():
        if link.name.isdecimal() and link.parent.resolve() == Path("/dev/fd").resolve():
            return int(link.name)
        if not link.is_symlink():
            break
        link = link.parent / link.readlink()
    return None


def is_stream(path: str | Path) -> bool:
    """Whether an output is an open file, a device or a pipe. Those are written to, and never replaced."""
    return descriptor_of(path) is not None or (
        os.path.exists(path) and not (Path(path).is_file() or Path(path).is_dir())
    )


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Give a temporary path that takes the place of `path` once the block ends well. A stream gets a copy of it."""
    if is_stream(path):
        with TemporaryDirectory() as folder:
            yield (draft := Path(folder, "draft"))
            with draft.open("rb") as content, _open_stream(path) as stream:
                shutil.copyfileobj(content, stream)
        return
    target = Path(path).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        if draft.is_dir():
            shutil.rmtree(draft)
        draft.unlink(missing_ok=True)


@contextmanager
def open_output(path: str | Path) -> Iterator[TextIO]:
    """Write UTF-8 to a file, whole or not at all, or to standard output for `-`. A `.gz` file is compressed.

    A binary format writes to the `buffer` of the result.
    """
    if os.path.isdir(path) and path != STANDARD_STREAM:
        raise InputError(f"{path} is a folder. Name a file to write.")
    with ExitStack() as stack:
        file: IO[bytes] = _open_stream(path) if is_stream(path) else stack.enter_context(replacing(path)).open("wb")
        stack.enter_context(file)
        if is_gzipped(path):  # without a name and a time, so that the same content gives the same bytes
            file = cast(BinaryIO, stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0)))
        # A lone surrogate can only have come from a JSON escape, and leaves as one.
        yield stack.enter_context(io.TextIOWrapper(file, "utf-8", errors="backslashreplace", newline=""))


def _open_stream(path: str | Path) -> BinaryIO:
    # To open /dev/stdout by its name would empty the log that the shell appends to.
    descriptor = descriptor_of(path)
    return open(path, "wb") if descriptor is None else open(descriptor, "wb", closefd=False)
