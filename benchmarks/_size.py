"""How much work a benchmark does."""

from enum import StrEnum


class Size(StrEnum):
    #: Shows only that the benchmark runs. Its figures mean nothing.
    TINY = "tiny"
    #: To see the effect of a change. All the benchmarks together take about 11 minutes on two cores.
    QUICK = "quick"
    #: The figures in docs/results/.
    FULL = "full"

    def pick[T](self, tiny: T, quick: T, full: T) -> T:
        return {Size.TINY: tiny, Size.QUICK: quick, Size.FULL: full}[self]
