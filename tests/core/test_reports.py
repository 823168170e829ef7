import pandas as pd

from conceptkit.core.archive import list_images
from conceptkit.core.reports import Columns


def test_the_image_column_may_have_any_name():
    columns = Columns(image="Bild")
    table = columns.read(pd.DataFrame({"Image": ["yes"], "bild ": ["a.png"]}))
    assert list_images(columns.read(table), columns)["image"].tolist() == ["a.png"]


def test_without_ids_rows_are_named_by_accession_numbers_of_their_own():
    table = Columns().read(pd.DataFrame({"Accession Number": ["007", "", "A1", "A1"], "report": "Normal."}))
    assert Columns().ids(table).tolist() == ["007", "row 2", "row 3", "row 4"]
