"""One of two ranks that ask a server. Run as: python -m tests.llm.on_ranks RANK FOLDER ADDRESS."""

import json
import sys
from pathlib import Path

import pytest
import torch.distributed

from conceptkit.core.errors import AwaitingAnswersError
from conceptkit.core.training.ranks import Ranks
from conceptkit.llm import Client, LLMSettings
from tests.llm.scripted import answer_batch
from tests.llm.test_client import echo, requests

TEXTS = ["refused", *(str(number % 14) for number in range(40)), "prose"]


def main(rank, folder, address):
    torch.distributed.init_process_group("gloo", (folder / "group").as_uri(), rank=rank, world_size=2)
    ranks = Ranks.of_process_group()
    client = Client(LLMSettings(address=address, concurrency=4, corrections=1), ranks=ranks)
    seen = {"first": client.ask(requests(*TEXTS)), "usage": client.usage()}
    client.apart().ask(requests(f"of rank {rank}"))
    seen["second"] = client.ask(requests("of rank 0", "of rank 1", "0", "13", "new"))
    seen["later usage"] = client.usage()
    with pytest.raises(RuntimeError, match="different things"):
        client.ask(requests(str(rank)))

    # Only the first rank's folder may be touched.
    batch = Client(LLMSettings(address=f"batch:{folder}/batch{rank}"), ranks=ranks)
    with pytest.raises(AwaitingAnswersError, match="answers: 4"):
        batch.ask(requests(*"abcd"))
    ranks.on_first(lambda: answer_batch(folder / "batch0", echo))
    seen["batch"] = batch.ask(requests(*"abcd"))
    text = json.dumps(seen, default=lambda result: getattr(result, "said", None) or result.kind)
    (folder / f"{rank}.json").write_text(text)
    torch.distributed.destroy_process_group()


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
