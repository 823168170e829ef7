from pathlib import Path

import pytest
import torch
import transformers

from tests.launching import as_slurm_tasks


@pytest.mark.slow
def test_under_a_users_ddp_trainer_losses_and_gradients_equal_those_of_one_process(clip, tiny_vit, tmp_path):
    torch.manual_seed(0)
    with_batch_norm = transformers.ResNetConfig(embedding_size=8, hidden_sizes=[8, 16], depths=[1, 1])
    transformers.ResNetModel(with_batch_norm).save_pretrained(tmp_path)
    batch_job = {
        "JOB_NAME": "train",
        "NTASKS_PER_NODE": "2",
    }  # The only kind that a plain Trainer recognises.
    printed = as_slurm_tasks(Path(__file__).with_name("two_ranks.py"), clip, tiny_vit, tmp_path, **batch_job)
    assert printed.count("all checks passed") == 2
