import pytest

from conceptkit.core.errors import InputError
from conceptkit.datasets.catalog import dataset_names, load_dataset


@pytest.mark.parametrize("name", ["open-i", "catalog", "_phantom"])
def test_an_unknown_name_is_refused(name):
    with pytest.raises(InputError, match="No data set is called"):
        load_dataset(name)


@pytest.mark.parametrize("name", [name for name in dataset_names() if not name.startswith("demo")])
def test_a_real_data_set_needs_its_own_folder(name, tmp_path):
    with pytest.raises(InputError, match=r"--data DIR \(DATA=DIR"):
        load_dataset(name)
    with pytest.raises(InputError, match="no such folder"):
        load_dataset(name, tmp_path / "absent")
    with pytest.raises(InputError, match=r"Expected|Name the folder"):
        load_dataset(name, tmp_path)
