"""The reports that ASTAR reads, as a LightningDataModule."""

from collections.abc import Mapping, Sequence
from itertools import batched
from typing import Any

import pytorch_lightning as pl
from torch.utils.data import DataLoader

from conceptkit.astar.corpus.lines import Line, LineCorpus
from conceptkit.core.reports import Columns, read_reports
from conceptkit.core.tables import Table, TableLike

LINES_PER_BATCH = 512


class ASTARDataModule(pl.LightningDataModule):
    """Serves the distinct sentences of a table's reports to `ASTAR`.

    Args:
        table: A file, a DataFrame or a list of reports.
        columns: Other names for the columns, such as `{"text": ["findings"], "patient": "mrn"}`.
        language: The code of the reports' language.

    >>> data = ASTARDataModule(["No effusion. Small cyst.", "No effusion."])
    >>> [line.text for batch in data.predict_dataloader() for line in batch]
    ['No effusion.', 'Small cyst.']
    """

    def __init__(
        self, table: TableLike, columns: Columns | Mapping[str, Any] | None = None, language: str = "en"
    ) -> None:
        super().__init__()
        columns = columns if isinstance(columns, Columns) else Columns.parse(dict(columns or {}), "columns")
        read = columns.read(table)
        self.corpus = LineCorpus(read_reports(read, columns), language, patients_of(read, columns))

    def predict_dataloader(self) -> DataLoader[Any]:
        return line_loader(self.corpus.lines, LINES_PER_BATCH, self.trainer.world_size if self.trainer else 1)


def patients_of(table: Table, columns: Columns) -> dict[str, str] | None:
    """The patient of each id, or None if the table names no patients."""
    if columns.patient in ("patient", "id") and "patient" not in table:
        return None
    return dict(zip(columns.ids(table), columns.patients(table), strict=True))


def line_loader(lines: Sequence[Line], batch_size: int, processes: int) -> DataLoader[Any]:
    """Batches of lines. Lightning repeats no batch in predicting, but needs one for every process."""
    batches: Any = list(batched(lines, batch_size, strict=False))
    batches += [[]] * (processes - len(batches))
    return DataLoader(batches, batch_size=None, collate_fn=list)
