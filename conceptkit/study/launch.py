"""`devices`, `nodes` and `strategy` for any workflow."""

import functools
from collections.abc import Callable
from contextlib import nullcontext

from conceptkit.core.training import ranks
from conceptkit.core.training.cluster import Cluster, join


def on_ranks[**P, R](workflow: Callable[P, R]) -> Callable[P, R]:
    """Run `workflow` on the ranks that its options ask for. Without any it runs alone, also under a launcher."""

    @functools.wraps(workflow)
    def launch(*arguments: P.args, **options: P.kwargs) -> R:
        asked = {
            name: value for name in Cluster.model_fields if (value := options.pop(name, None)) is not None
        }
        together = bool(asked) and join(Cluster.parse(asked, "options"))
        with nullcontext() if together else ranks.alone():
            return workflow(*arguments, **options)

    return launch
