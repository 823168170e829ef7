"""Small files that would unpack to gigabytes, all read in one process whose memory is capped."""

import io
import json
import struct
import subprocess
import sys
import zipfile
import zlib

import numpy as np
import pandas as pd
import pydicom
import pytest
from PIL import Image
from pydicom import uid

from tests.core.dicoms import dicom

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

READER = """
import json, resource, sys
from pathlib import Path
from conceptkit.core.errors import InputError
from conceptkit.core.images.decoding import read_image
from conceptkit.core.reports import Columns, read_reports
from conceptkit.core.schema.concepts import Schema
import conceptkit.core.images.dicom, conceptkit.core.tables.workbooks, pyarrow.parquet

mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (mapped + (300 << 20),) * 2)
messages = {}
for path in Path(sys.argv[1]).iterdir():
    try:
        if path.suffix in (".yaml", ".html"):
            Schema.load(path)
        elif path.suffix in (".png", ".dcm"):
            read_image(path)
        else:
            read_reports(Columns().read(path), Columns())
    except InputError as error:
        messages[path.name] = str(error)
print(json.dumps(messages))
"""
PIXELS = np.zeros((64, 64), np.uint8)


def deflated_zeros(megabytes):
    packer = zlib.compressobj(wbits=-15)
    return (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)) * megabytes + packer.flush()


def text(content):
    return lambda path: path.write_text(content)


def concepts(listed):
    return text(f"name: a\nconcepts: [{listed}]")


def png(side):
    def write(path):
        Image.fromarray(PIXELS).save(path)
        data = path.read_bytes()
        header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
        path.write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])

    return write


def understated_dicom(compression, marker, width):
    def write(path):
        dicom(path, PIXELS, compression=compression)
        small, large = (marker + side.to_bytes(width) * 2 for side in (64, 60_000))
        path.write_bytes(path.read_bytes().replace(small, large, 1))

    return write


def deflated_dicom(path):
    dicom(path, PIXELS)
    dataset = pydicom.dcmread(path)
    dataset.file_meta.TransferSyntaxUID = uid.DeflatedExplicitVRLittleEndian
    dataset.save_as(path)
    end = 144 + pydicom.dcmread(path).file_meta.FileMetaInformationGroupLength
    path.write_bytes(path.read_bytes()[:end] + deflated_zeros(4000))


def workbook(rows=None):
    def write(path):
        pd.DataFrame({"report": ["a"]}).to_excel(plain := io.BytesIO(), index=False)
        with zipfile.ZipFile(plain) as source, zipfile.ZipFile(path, "w") as archive:
            for name in source.namelist():
                part = source.read(name)
                if "sheet1" not in name:
                    archive.writestr(name, part)
                elif rows:
                    archive.writestr(name, part.replace(b"</sheetData>", f"{rows}</sheetData>".encode()))
                else:
                    archive.writestr(name, deflated_zeros(2000))
                    member = archive.getinfo(name)
                    member.compress_type, member.file_size = zipfile.ZIP_DEFLATED, 2000 << 20

    return write


def parquet(path):
    import pyarrow.parquet

    pyarrow.parquet.write_table(pyarrow.table({f"c{n}": pyarrow.nulls(300_000) for n in range(70)}), path)


def sparse(path):
    with path.open("wb") as file:
        file.truncate(1 << 30)


def reports_folder(path):
    path.mkdir()
    sparse(path / "1.txt")


BOMBS = {
    "long.csv": text("id,report\n1," + "word " * 1_000_000),
    "wide.csv": text("id,report" + "," * 500_000 + "\n1,a" * 10_000),
    "keys.jsonl": text("".join(f'{{"{n}": 1}}\n' for n in range(20_000))),
    "nulls.parquet": parquet,
    "reports": reports_folder,
    "packed.xlsx": workbook(),
    "far.xlsx": workbook('<row r="2000000000"><c r="A2000000000"><v>1</v></c></row>'),
    "wide.xlsx": workbook(
        "".join(f'<row r="{n}"><c r="XFD{n}"><v>1</v></c></row>' for n in range(3, 20_000))
    ),
    "large.png": png(9_400),
    "huge.png": png(100_000),
    "large.dcm": lambda path: dicom(path, PIXELS, Rows=60_000, Columns=60_000),
    "jpeg2000.dcm": understated_dicom(uid.JPEG2000Lossless, b"\xff\x51\x00\x29\x00\x00", 4),
    "jpegls.dcm": understated_dicom(uid.JPEGLSLossless, b"\xff\xf7\x00\x0b\x08", 2),
    "deflated.dcm": deflated_dicom,
    "large.yaml": sparse,
    "aliases.yaml": text("0: &0 [a, a]\n" + "".join(f"{n + 1}: &{n + 1} [*{n}, *{n}]\n" for n in range(40))),
    "merges.yaml": text(
        "0: &0 {a: a}\n" + "".join(f"{n + 1}: &{n + 1} {{<<: [*{n}, *{n}]}}\n" for n in range(40))
    ),
    "words.yaml": concepts("{name: a, terms: [&a " + "word " * 20_000 + ", *a" * 50_000 + "]}"),
    "endless.yaml": text("name: a\nconcepts: &a [{name: b, concepts: *a}]"),
    "dashes.yaml": text("- " * 1_000_000),
    "deep.yaml": concepts("{name: a, concepts: [" * 13 + "{name: b}" + "]}" * 13),
    "many.yaml": concepts(",".join(f"{{name: c{n}}}" for n in range(2_001))),
    "phrases.yaml": concepts("{name: a, terms: [" + ("a|b " * 9 + ",") * 400 + "]}"),
    "many.html": text("<section>" + "<input name=a>" * 50_000),
    "deep.html": text("<section><header>a</header>" * 100 + "<input type=checkbox>"),
}


def test_what_is_past_a_limit_is_refused_in_little_memory(tmp_path):
    for name, write in BOMBS.items():
        write(tmp_path / name)
    done = subprocess.run(
        [sys.executable, "-c", READER, tmp_path], capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stderr
    messages = json.loads(done.stdout)
    assert {name: messages.get(name) for name in BOMBS if "the limit of" not in messages.get(name, "")} == {}
