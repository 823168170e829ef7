"""What a language model is shown: numbered rows, of which none grows with the corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import batched

from conceptkit.astar.corpus.spans import SpanPool
from conceptkit.astar.template.slots import Slot

#: In one request.
ROWS = 40
VALUES_SHOWN = 25
WORDINGS_SHOWN = 8
_EXAMPLE_CHARACTERS = 6_000
_MAX_CANDIDATES = 2_000


def numbered(items: Sequence[str]) -> str:
    """The items as a numbered list, which an answer refers to by number."""
    return "\n".join(f"{number}. {item}" for number, item in enumerate(items, 1))


def packed(pool: SpanPool, clusters: Sequence[Sequence[int]]) -> Iterator[list[list[int]]]:
    """Rows, each the spans of one key. Small clusters share a request, and a large one is cut."""
    pack: list[list[int]] = []
    for members in clusters:
        keys: dict[tuple[str, str], list[int]] = defaultdict(list)
        for member in members:
            keys[pool.spans[member].entity, pool.spans[member].attribute].append(member)
        for rows in batched((keys[key] for key in sorted(keys)), ROWS):
            if len(pack) + len(rows) > ROWS:
                yield pack
                pack = []
            pack += rows
    if pack:
        yield pack


def key_row(pool: SpanPool, members: list[int]) -> str:
    """One line of a request about the spans that share a key."""
    values: Counter[str] = Counter()
    for member in members:
        values[pool.spans[member].value] += pool.supports[member]
    span = pool.spans[members[0]]
    shown = ", ".join(f"{value[:80]} ({count})" for value, count in values.most_common(VALUES_SHOWN))
    return f"{span.entity} | {span.attribute} | {span.type} | {shown}"


def subject_row(pool: SpanPool, slot: Slot) -> str:
    """One line of a request about a finding or structure."""
    spans = [pool.spans[member] for member in sorted(slot.members)]
    places = Counter(span.structure for span in spans if span.structure and span.substructure)
    where = f" | found in: {', '.join(place for place, _ in places.most_common(3))}" if places else ""
    return f"{slot.subject} | {pool.support(slot.members)} reports{where}"


def representative_reports(pool: SpanPool) -> str:
    """Greedily, those that add the most commonly named things, until the prompt is full."""
    corpus = pool.corpus
    named: dict[int, set[str]] = defaultdict(set)
    worth: Counter[str] = Counter()
    for span, lines, support in zip(pool.spans, pool.lines, pool.supports, strict=True):
        worth[span.entity] += support
        for line in lines:
            named[line].add(span.entity)
    reports = corpus.reports[:: len(corpus.reports) // _MAX_CANDIDATES + 1]
    entities = [set().union(*(named[line] for line in report)) for report in reports]
    text = ""
    while worth and len(text) < _EXAMPLE_CHARACTERS:
        best = max(range(len(reports)), key=lambda index: sum(worth[name] for name in entities[index]))
        if worth.keys().isdisjoint(entities[best]):
            break
        text += "\n".join(corpus.lines[line].text for line in reports[best]) + "\n\n"
        for name in entities[best]:
            del worth[name]
    return text[:_EXAMPLE_CHARACTERS].strip()


def values_row(slot: Slot) -> str:
    """One line of a request about a field and its values."""
    values = "; ".join(
        f"{value} ({', '.join(others[:WORDINGS_SHOWN])})".removesuffix(" ()")
        for value, others in list(slot.values.items())[:VALUES_SHOWN]
    )
    return f"{slot.subject}: {slot.attribute} | {slot.kind} | {values}"
