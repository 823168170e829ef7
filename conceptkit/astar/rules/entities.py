"""The things that a sentence's noun groups name, each with its place and what is said of it."""

from dataclasses import dataclass, field

from conceptkit.astar.corpus.spans import APPEARANCE, LOCATION
from conceptkit.astar.rules.chunks import Chunk, Item, Parse


@dataclass
class Entity:
    words: list[Item]
    values: list[Item]
    aspects: list[Item]
    start: int
    end: int
    #: The words of the place that it lies in, and the same with "upper" and the like.
    place: list[Item] = field(default_factory=list)
    location: list[Item] = field(default_factory=list)
    is_cut: bool = False

    @property
    def is_vague(self) -> bool:
        return all(word.kind in ("vague", "part") for word in self.words)


class EntityFinder:
    """Reads the chunks of one sentence from left to right."""

    def __init__(self, parse: Parse) -> None:
        self._parse, self._scope, self._wording = parse, parse.scope, parse.wording

    def things(self) -> list[Entity]:
        things: list[Entity] = []
        chunks = self._parse.chunks
        waiting: Chunk | None = None
        for index, chunk in enumerate(chunks):
            following = chunks[index + 1] if index + 1 < len(chunks) else None
            self._share_noun(chunk, chunks[index - 1] if index else None, following)
            if index and chunk.lead == "list" and self._is_half_a_place(chunks[index - 1]):
                chunk.lead = chunks[index - 1].lead
            last = things[-1] if things else None
            if last and self._scope.joints[self._scope.phrase_of[chunk.start]] == "stop":
                last = last if self._parse.in_one_phrase(last.start, chunk.start) else None
            if self._is_predicate(chunk, last):
                if following and (following.lead == "of" or not last):
                    following.values += chunk.values
                    following.aspects += chunk.aspects
                    following.lead = chunk.lead if following.lead == "of" else following.lead
                elif last:
                    last.values += chunk.values + [
                        word._replace(attribute=APPEARANCE) for word in chunk.words if word.kind == "word"
                    ]
                    last.aspects += chunk.aspects
            elif chunk.lead in ("of", "place") and last and not (chunk.lead == "of" and last.is_vague):
                self._locate(last, chunk)
            elif chunk.lead == "place" or (following and self._is_scene(chunk, following)):
                waiting = chunk
            elif chunk.lead != "other":
                if chunk.lead == "of" and last:
                    chunk.values += things.pop().values
                things.append(self._thing(chunk, waiting))
                self._inherit_place(things, chunk)
        return things

    def _inherit_place(self, things: list[Entity], chunk: Chunk) -> None:
        """In "the liver is normal, without a cyst" the place is implied, though no location is stated."""
        *earlier, thing = things
        is_unplaced = all(word.kind == "part" for word in thing.place) and chunk.lead in ("cue", "verb")
        if (
            earlier
            and is_unplaced
            and any(v.attribute in ("", *self._wording.states) for v in earlier[-1].values)
        ):
            thing.place = earlier[-1].words

    def _is_half_a_place(self, chunk: Chunk) -> bool:
        """As "of the upper" is in "of the upper and lower poles"."""
        is_position = (
            all(value.attribute in ("side", LOCATION) for value in chunk.values) and not chunk.aspects
        )
        return chunk.lead in ("of", "place") and is_position and self._only_adjectives(chunk)

    def _only_adjectives(self, chunk: Chunk) -> bool:
        return all(self._wording.is_adjective(word.text) for word in chunk.words)

    def _share_noun(self, chunk: Chunk, before: Chunk | None, after: Chunk | None) -> None:
        """In "hepatic or renal cyst" the first adjective takes the noun of the second."""
        other, link = (before, chunk) if self._wording.head == "first" else (after, after)
        if other and link and link.lead == "list" and chunk.words and self._only_adjectives(chunk):
            if len(other.words) > 1 and not chunk.aspects and chunk.lead != "verb":
                head = self._wording.head_first(other.words)[0]
                shared = head._replace(start=chunk.start, end=chunk.end)
                chunk.words.insert(0 if self._wording.head == "first" else len(chunk.words), shared)
            elif other.words and not chunk.aspects:
                chunk.aspects = list(other.aspects)

    def _is_predicate(self, chunk: Chunk, last: Entity | None) -> bool:
        """Whether it names nothing of its own, and only goes on describing."""
        if not chunk.words:
            is_state = any(value.attribute in self._wording.states for value in chunk.values)
            return chunk.lead != "place" or is_state or not last
        if chunk.lead in ("of", "place") or not last:
            return False
        if all(word.kind == "part" for word in chunk.words):
            return bool(chunk.values) and not self._parse.in_one_phrase(last.start, chunk.start)
        is_said_of_last = chunk.lead == "verb" and self._parse.in_one_phrase(last.start, chunk.start)
        return is_said_of_last and self._only_adjectives(chunk) and not chunk.aspects and not chunk.is_cut

    def _is_scene(self, chunk: Chunk, following: Chunk) -> bool:
        """As the liver is in "the liver shows a cyst" and "liver: no cyst"."""
        return (
            following.lead in ("verb", "cue")
            and self._parse.in_one_phrase(chunk.start, following.start)
            and self._scope.status(chunk.start, chunk.end) == "present"
            and not self._only_adjectives(following)
            and not any(self._wording.is_disease(word.text) for word in chunk.words)
            and not any(value.attribute in ("", *self._wording.states) for value in chunk.values)
            and "hedge_before" not in self._scope.roles[chunk.end : following.start]
            and "pseudo" not in self._scope.roles[chunk.end : following.start]
        )

    def _thing(self, chunk: Chunk, scene: Chunk | None) -> Entity:
        thing = Entity(chunk.words, chunk.values, chunk.aspects, chunk.start, chunk.end, is_cut=chunk.is_cut)
        parts = [index for index, word in enumerate(chunk.words[:-1]) if word.kind == "part"]
        if parts and self._wording.head == "last":  # "Upper pole cyst"
            thing.place, thing.words = chunk.words[: parts[-1] + 1], chunk.words[parts[-1] + 1 :]
        thing.location = [value for value in chunk.values if value.attribute == LOCATION] + thing.place
        if scene and not thing.place:
            self._locate(thing, scene)
        return thing

    def _locate(self, thing: Entity, place: Chunk) -> None:
        thing.values = thing.values + [value for value in place.values if value.attribute in ("side", "")]
        if not thing.place:
            thing.place = place.words
            position = [value for value in place.values if value.attribute == LOCATION]
            thing.location = (position + place.words) or thing.location
        elif all(word.kind == "part" for word in thing.place):  # "In the upper pole of the kidney"
            thing.place = place.words or thing.place
