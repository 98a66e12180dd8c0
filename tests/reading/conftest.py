import io
import tarfile
import zipfile

import pytest

from tui_markov.reading import read_bytes, read_paths


@pytest.fixture
def read():
    """Read content as if it were a file of that name."""

    def read(content, name="file.txt", **options):
        data = content.encode() if isinstance(content, str) else content
        return read_bytes(data, name=name, **options)

    return read


@pytest.fixture
def texts(read):
    return lambda *file, **options: [passage.text for passage in read(*file, **options)]


@pytest.fixture
def said(read):
    """The (speaker, text) of each passage."""
    return lambda *file, **options: [
        (passage.speaker and passage.speaker.name, passage.text)
        for passage in read(*file, **options)
    ]


@pytest.fixture
def folder(tmp_path):
    def folder(files):
        for name, content in files.items():
            path = tmp_path / "mine" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "mine"

    return folder


@pytest.fixture(params=["folder", "zip", "tar.gz"])
def download(request, folder, read, zipped):
    """Read files that come together, in each of the ways that they may."""

    def download(files, **options):
        if request.param == "folder":
            return read_paths([folder(files)], **options)
        if request.param == "zip":
            return read(zipped(files), "mine.zip", **options)
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w:gz") as archive:
            archive.add(folder(files), ".")
        return read(packed.getvalue(), "mine.tar.gz", **options)

    return download


@pytest.fixture
def zipped():
    def zipped(files):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return packed.getvalue()

    return zipped
