from pathlib import Path

import pytest

from conceptkit.core.errors import InputError
from conceptkit.datasets import catalog
from conceptkit.datasets.catalog import dataset_names, load_dataset


@pytest.mark.parametrize("name", ["open-i", "catalog", "demo_phantom"])
def test_an_unknown_name_is_refused(name):
    with pytest.raises(InputError, match="No data set is called"):
        load_dataset(name)


@pytest.mark.parametrize("name", [name for name in dataset_names() if not name.startswith("demo")])
def test_a_real_data_set_needs_its_own_folder(name, tmp_path):
    with pytest.raises(InputError, match=r"--data DIR \(DATA=DIR"):
        load_dataset(name)
    with pytest.raises(InputError, match="no such folder"):
        load_dataset(name, tmp_path / "absent")
    with pytest.raises(InputError, match="Expected in the folder"):
        load_dataset(name, tmp_path)


def test_every_adapter_is_listed_and_every_public_one_credited(cli):
    room = Path(catalog.__file__).parent
    adapters = [path for path in room.rglob("*.py") if "\ndef load(" in path.read_text("utf-8")]
    names = {"_".join(path.relative_to(room).with_suffix("").parts) for path in adapters}
    assert {line.split()[0] for line in cli("data")[1].splitlines()[:-2]} == names
    for name, entry in catalog.entries().items():
        facts = [entry.source, entry.terms, entry.credit]
        assert all(facts) != name.startswith("demo")
        status, printed = cli("data", name)
        assert status == 0
        assert all(fact in printed for fact in [*facts, *entry.layout])


@pytest.mark.parametrize("name", ["demo_chest", "demo_lesions"])
def test_a_demo_is_written_once_and_never_over_other_files(cli, tmp_path, name):
    assert cli("data", name, tmp_path, "--size", 3)[0] == 0
    assert all((tmp_path / part).exists() for part in catalog.entry(name).layout)
    assert len(load_dataset(name, tmp_path).table) == 3
    status, printed = cli("data", name, tmp_path, "--size", 4)
    assert (status, "holds a demo archive already" in printed) == (2, True)
    assert len(load_dataset(name, tmp_path).table) == 3
    assert "holds other files" in cli("data", name, tmp_path / "images")[1]


def test_a_demo_can_go_into_the_empty_folder_that_one_is_in(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("data", "demo_lesions", ".", "--size", 1)[0] == 0
    assert Path("archive.csv").is_file()


def test_a_download_is_checked_file_by_file(cli, tmp_path):
    rows = [f'bus_000{n}-l,{n},benign,2,A,"[1,2,3,4]"' for n in (1, 2)]
    (tmp_path / "bus_data.csv").write_text("\n".join(["ID,Case,Pathology,BIRADS,Device,BBOX", *rows]))
    for file, complaint in [
        ("Images/bus_0001-l.png", "2 of 2 images are missing"),
        ("Images/bus_0002-l.png", "bus_0002-l.png"),
        ("Masks/mask_0001-l.png", "no masks"),
    ]:
        status, printed = cli("data", "bus_bra", tmp_path)
        assert (status, complaint in printed) == (2, True)
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).touch()
    status, printed = cli("data", "bus_bra", tmp_path)
    assert (status, "right layout: 2 rows" in printed) == (0, True)
