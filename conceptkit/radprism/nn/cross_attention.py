"""The paper's head: concept tokens attend to projected patches."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from conceptkit.radprism.settings import ATTENTION_HEADS, RadPRISMSettings

DROPOUT = 0.1


class CrossAttentionHead(nn.Module):
    """The same function as a transformer block around `nn.MultiheadAttention`, in fewer operations.

    The queries do not depend on the image. So the key projection is folded into them and the value
    projection follows the pooling, and neither is ever applied to a patch.
    """

    def __init__(self, queries: int, image_width: int, text_width: int, settings: RadPRISMSettings) -> None:
        super().__init__()
        dimensions = settings.dimensions
        self.project = nn.Linear(image_width, dimensions)
        self.concept_tokens = nn.Parameter(0.02 * torch.randn(queries, dimensions))
        self.norm = nn.LayerNorm(dimensions)
        self.attention = nn.MultiheadAttention(dimensions, ATTENTION_HEADS, DROPOUT, batch_first=True)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(dimensions),
            nn.Linear(dimensions, 4 * dimensions),
            nn.GELU(),
            nn.Linear(4 * dimensions, dimensions),
        )
        self.text = nn.Sequential(nn.Linear(text_width, dimensions), nn.Dropout(DROPOUT))

    def forward(self, patches: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Patches (batch, count, width) to what `PoolingHead.forward` gives. This head learns no sides."""
        queries = self._folded_queries()
        # On a CPU, an image at a time keeps the projected patches in its cache.
        parts = [self._pool(queries, some) for some in (patches.split(1) if patches.is_cpu else [patches])]
        pooled, total_weight = map(torch.cat, zip(*parts, strict=True))
        value_weight, value_bias = self._projection(2)
        values = torch.einsum("bkhd,hed->bkhe", pooled, value_weight) + total_weight * value_bias
        features = self.concept_tokens + self.attention.out_proj(values.flatten(2))
        features = features + self.feed_forward(features)
        return functional.normalize(features, dim=-1), features, torch.zeros_like(features)

    def embed_text(self, vectors: Tensor) -> Tensor:
        """(concepts, texts, text width) to unit vectors (concepts, texts, dimensions)."""
        return functional.normalize(self.text(vectors), dim=-1)

    def maps(self, patches: Tensor, directions: Tensor) -> Tensor:
        """Plain attention, the mean over heads: (batch, queries, count)."""
        return self._attend(self._folded_queries(), patches)[0].mean(dim=2)

    def _pool(self, queries: Tensor, patches: Tensor) -> tuple[Tensor, Tensor]:
        """Each head's weighted patches (batch, queries, heads, dimensions), and its weights' sum after dropout."""
        weights, normalised = self._attend(queries, patches)
        weights = functional.dropout(weights, DROPOUT, self.training)
        pooled = (weights.flatten(1, 2) @ normalised).unflatten(1, weights.shape[1:3])
        return pooled, weights.sum(-1, keepdim=True)

    def _attend(self, queries: Tensor, patches: Tensor) -> tuple[Tensor, Tensor]:
        """Attention weights (batch, queries, heads, count), and the patches they apply to."""
        normalised = self.norm(self.project(patches.to(self.concept_tokens.dtype)))
        logits = queries.flatten(0, 1) @ normalised.mT
        return logits.softmax(dim=-1).unflatten(1, queries.shape[:2]), normalised

    def _folded_queries(self) -> Tensor:
        """(queries, heads, dimensions). The key's bias adds the same to every patch, which softmax ignores."""
        (query_weight, query_bias), (key_weight, _) = self._projection(0), self._projection(1)
        queries = torch.einsum("kd,hed->khe", self.norm(self.concept_tokens), query_weight) + query_bias
        return torch.einsum("khe,hed->khd", queries * queries.shape[-1] ** -0.5, key_weight)

    def _projection(self, index: int) -> tuple[Tensor, Tensor]:
        """The query (0), key (1) or value (2) weight (heads, head width, dimensions), and its bias."""
        weight, bias = self.attention.in_proj_weight, self.attention.in_proj_bias
        return weight.unflatten(0, (3, ATTENTION_HEADS, -1))[index], bias.view(3, ATTENTION_HEADS, -1)[index]
