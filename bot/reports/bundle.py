"""An export's files, kept out of memory and within the upload limit."""

import gzip
import shutil
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bot.model.jobs import ExportJob, OwnDataJob, Upload
from bot.model.refusals import Refusal
from bot.reports.pipe import scratch_file

_LEVEL = 6  # a zip's own, so that the drafts' size foretells it
_BUFFER = 2**16


class _Draft:
    """A file so far. A zip takes only one file at a time, so each is compressed apart until all are whole."""

    def __init__(self, name: str, packed: IO[bytes]) -> None:
        self.name = name
        self.packed = packed
        self.size = 0
        self.pending = bytearray()
        self.writer = gzip.GzipFile("", "wb", _LEVEL, packed)

    def compress(self) -> None:
        self.size += self.writer.write(self.pending)
        self.pending.clear()

    def finish(self) -> None:
        self.compress()
        self.writer.close()

    def copy_to(self, target: IO[bytes]) -> None:
        self.packed.seek(0)
        with gzip.GzipFile("", "rb", fileobj=self.packed) as plain:
            shutil.copyfileobj(plain, target)


class Bundle(ExitStack):
    def __init__(self, job: ExportJob | OwnDataJob) -> None:
        super().__init__()
        self._job = job
        self._drafts: list[_Draft] = []

    def add(self, name: str) -> Callable[[bytes], None]:
        """Returns what writes to the new file. That refuses as soon as the files cannot fit, even zipped."""
        draft = _Draft(name, self.enter_context(scratch_file(self._job)))
        self.enter_context(draft.writer)
        self._drafts.append(draft)
        return partial(self._write, draft)

    def _write(self, draft: _Draft, data: bytes) -> None:
        draft.pending += data
        if len(draft.pending) >= _BUFFER:
            draft.compress()
            self._must_fit(sum(each.packed.tell() for each in self._drafts))

    def _must_fit(self, size: int) -> None:
        if size > (limit := self._job.upload_limit):
            raise Refusal(
                f"Even zipped, that is over the {limit // 2**20} MB upload limit. Ask the host for a backup."
            )

    def uploads(self) -> tuple[Upload, ...]:
        """The files as they are if they fit, or else one zip."""
        for draft in self._drafts:
            draft.finish()
        if sum(draft.size for draft in self._drafts) > self._job.upload_limit:
            return (self._zipped(),)
        return tuple(map(self._plain, self._drafts))

    def _plain(self, draft: _Draft) -> Upload:
        draft.copy_to(content := scratch_file(self._job))
        return Upload(draft.name, content)

    def _zipped(self) -> Upload:
        with ExitStack() as unless_it_fits:
            content = unless_it_fits.enter_context(scratch_file(self._job))
            with ZipFile(content, "w") as archive:
                for draft in self._drafts:
                    member = ZipInfo(draft.name, time.localtime()[:6])
                    member.compress_type, member.file_size = ZIP_DEFLATED, draft.size
                    with archive.open(member, "w") as target:
                        draft.copy_to(target)
            self._must_fit(content.tell())
            unless_it_fits.pop_all()
        return Upload("export.zip", content)
