"""What each of two ranks does. Run as: python -m tests.astar.on_ranks JOB FOLDER ADDRESS."""

import json
import sys
from pathlib import Path

import pytest
import pytorch_lightning as pl

import conceptkit as ck
from conceptkit.core.errors import AwaitingAnswersError
from conceptkit.core.reports import Report
from conceptkit.core.training.ranks import Ranks
from conceptkit.llm import Client, LLMSettings
from tests.astar.corpora import abdomen
from tests.astar.model import script
from tests.llm.scripted import answer_batch

#: More distinct sentences than one batch holds, and an odd number of batches.
ROWS = [row | {"report": f"{row['report']} A {row['id']} mm cyst."} for row in abdomen(1100)]
FEW_ROWS = abdomen(60)


def reports(rows):
    return [Report(row["id"], {"report": row["report"]}) for row in rows]


class Counting(ck.ASTAR):
    lines = 0

    def predict_step(self, batch):
        self.lines += len(batch)
        return super().predict_step(batch)


def own_trainer(folder, address):
    trainer = pl.Trainer(
        accelerator="cpu", devices=2, strategy="ddp", logger=False, enable_progress_bar=False
    )
    module = Counting()
    seen = {"rules": module.induce(reports(ROWS), trainer=trainer).schema.model_dump(), "lines": module.lines}
    # One batch, so that a rank has nothing to do.
    seen["few"] = ck.ASTAR().induce(reports(FEW_ROWS), trainer=trainer).schema.model_dump()
    client = Client(LLMSettings(address=address))
    seen["llm"] = ck.ASTAR(client=client).induce(reports(FEW_ROWS), trainer=trainer).schema.model_dump()
    (folder / f"{trainer.global_rank}.json").write_text(json.dumps(seen | {"usage": client.usage()}))


def launcher(folder, address):
    table, batch = folder / "few.csv", f"batch:{folder}/batch"
    ck.induce(table, folder / "llm", llm=address, devices="auto")
    for _ in range(6):
        with pytest.raises(AwaitingAnswersError):
            ck.induce(table, folder / "batched", llm=batch, devices="auto")
        Ranks.of_process_group().on_first(lambda: answer_batch(folder / "batch", script))
    ck.induce(table, folder / "batched", llm=batch, devices="auto")


if __name__ == "__main__":
    {"trainer": own_trainer, "launcher": launcher}[sys.argv[1]](Path(sys.argv[2]), sys.argv[3])
