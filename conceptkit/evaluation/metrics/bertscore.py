"""BERTScore (Zhang et al., ICLR 2020), without IDF weights or baseline rescaling."""

from collections.abc import Sequence
from itertools import batched
from typing import NamedTuple

import numpy as np

from conceptkit.core.encoders.hub import Pretrained
from conceptkit.core.progress import track
from conceptkit.evaluation.registry import Array

_TOKENS_AT_ONCE = 4096
_PAIRS_AT_ONCE = 512


class TokenVectors(NamedTuple):
    """One text's tokens, as the encoder sees them."""

    #: (tokens, width), of unit length.
    vectors: Array
    #: (tokens,), false for markers such as [CLS], which can be matched but are not themselves scored.
    is_text: Array


class BERTScores(NamedTuple):
    """One value per pair of texts."""

    precision: Array
    recall: Array
    f1: Array


class TokenEncoder:
    """Contextual token embeddings from a hub model or folder, from its last layer."""

    def __init__(self, name: str) -> None:
        # Imported here because the registry imports this file for every metric.
        import transformers

        from conceptkit.core.training.devices import Hardware

        folder = Pretrained.fetch(name).folder
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        self._model = transformers.AutoModel.from_pretrained(folder, trust_remote_code=False).float().eval()
        self._model.to(Hardware.detect().device)
        # RoBERTa's family spends two positions on padding.
        self._window = min(self._tokenizer.model_max_length, self._model.config.max_position_embeddings - 2)

    def __call__(self, texts: Sequence[str]) -> list[TokenVectors]:
        """A text longer than the encoder's context is embedded window by window, so its ending counts."""
        import torch

        windows = self._tokenizer(
            list(texts),
            truncation=True,
            max_length=self._window,
            return_overflowing_tokens=True,
            return_special_tokens_mask=True,
        )
        ids = windows["input_ids"]
        waiting = sorted(range(len(ids)), key=lambda window: -len(ids[window]))
        vectors: dict[int, Array] = {}
        while waiting:
            size = max(1, _TOKENS_AT_ONCE // max(1, len(ids[waiting[0]])))
            batch, waiting = waiting[:size], waiting[size:]
            inputs = self._tokenizer.pad(
                {"input_ids": [ids[window] for window in batch]}, padding_side="right", return_tensors="pt"
            )
            with torch.inference_mode():
                last = self._model(**inputs.to(self._model.device)).last_hidden_state
            states = torch.nn.functional.normalize(last, dim=-1).cpu().numpy()
            vectors |= {
                window: state[: len(ids[window])] for window, state in zip(batch, states, strict=True)
            }
        windows_of: list[list[int]] = [[] for _ in texts]
        for window, text in enumerate(windows["overflow_to_sample_mapping"]):
            windows_of[text].append(window)
        return [
            TokenVectors(
                np.concatenate([vectors[window] for window in own]),
                np.concatenate([windows["special_tokens_mask"][window] for window in own]) == 0,
            )
            for own in windows_of
        ]


def bertscores(candidates: Sequence[str], references: Sequence[str], encoder: TokenEncoder) -> BERTScores:
    """Score each candidate against its reference. Equal texts score 1, and an empty side 0."""
    pairs = [(one.strip(), other.strip()) for one, other in zip(candidates, references, strict=True)]
    matched = {(one, other): (float(bool(one and other)),) * 2 for one, other in pairs}
    unequal = [(one, other) for one, other in matched if one and other and one != other]
    blocks = list(batched(unequal, _PAIRS_AT_ONCE))
    for block in track(blocks, "Comparing texts", len(blocks)):
        texts = list(dict.fromkeys(text for pair in block for text in pair))
        tokens = dict(zip(texts, encoder(texts), strict=True))
        matched |= {(one, other): _match(tokens[one], tokens[other]) for one, other in block}
    precision, recall = np.array([matched[pair] for pair in pairs]).reshape(-1, 2).T
    total = precision + recall
    return BERTScores(precision, recall, 2 * precision * recall / np.where(total > 0, total, np.inf))


def _match(candidate: TokenVectors, reference: TokenVectors) -> tuple[float, float]:
    if not (candidate.is_text.any() and reference.is_text.any()):
        return 0.0, 0.0
    cosines = candidate.vectors @ reference.vectors.T
    return cosines.max(axis=1)[candidate.is_text].mean(), cosines.max(axis=0)[reference.is_text].mean()
