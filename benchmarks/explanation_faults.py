"""How many planted faults the verifier catches, and how many sound explanations it rejects.

Narratives are put together from the phrase books in `explanations/`, which a language model wrote and which
share no text with the embedded engine. Faults are planted here, with none of the verifier's code. A fault counts as
caught only if the verifier finds one of that kind, so that rejecting everything gains nothing.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks._size import Size
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.settings import read_yaml
from conceptkit.explain.explainer import Explainer
from conceptkit.explain.guideline import Guideline
from conceptkit.explain.records import (
    Call,
    ConceptReading,
    Diagnosis,
    Evidence,
    Explanation,
    Fault,
    Reasoning,
)
from conceptkit.explain.sources import load_guideline

BOOKS = Path(__file__).parent / "explanations"
MAIN_FAULTS = ("invented", "polarity", "category", "citation")
OTHER_FAULTS = ("confidence", "follow_up", "diagnosis", "leaning", "unlisted_finding")
#: To the verifier, affirming what is absent is an invention.
_ALSO_CALLED = {"unlisted_finding": "invented", "polarity": "invented"}


def run(data: Path | None, size: Size) -> dict[str, Any]:
    cases = size.pick(3, 60, 300)
    return {path.stem: summarise(trials(path, cases)) for path in sorted(BOOKS.glob("*.yaml"))}


def summarise(outcomes: Iterator[tuple[str, Reasoning, list[Fault]]]) -> dict[str, Any]:
    rejected: dict[str, list[bool]] = defaultdict(list)
    for kind, _, faults in outcomes:
        planted = kind.split()[-1]
        wanted = _ALSO_CALLED.get(planted, planted), planted
        rejected[kind].append(any(kind.startswith("sound") or fault.kind in wanted for fault in faults))
    main = [one for kind, own in rejected.items() if kind.split()[-1] in MAIN_FAULTS for one in own]
    shares = {kind: round(fmean(own), 4) for kind, own in rejected.items()}
    return {"main_faults": len(main), "main_faults_caught": round(fmean(main), 4), "rejected": shares}


def trials(book: Path, cases: int, seed: int = 0) -> Iterator[tuple[str, Reasoning, list[Fault]]]:
    """What was planted, the explanation, and the verifier's complaints."""
    schema, draw = Schema.load("breast_ultrasound"), random.Random(seed)
    guideline = load_guideline("breast_ultrasound", schema)
    explainer, phrases = Explainer(schema, guideline), read_yaml(book)
    for sound in explainer.explain([_evidence(schema, draw) for _ in range(cases)]):
        forger = Forger(sound, guideline, phrases, draw)
        versions = {"sound embedded": sound, "sound paraphrased": forger.narrated()}
        versions |= {f"structured {fault}": forger.restructured(fault) for fault in MAIN_FAULTS}
        versions |= {f"narrative {fault}": forger.narrated(fault) for fault in (*MAIN_FAULTS, *OTHER_FAULTS)}
        for kind, version in versions.items():
            yield kind, version, explainer.verifier.faults(version, sound)


def _evidence(schema: Schema, draw: random.Random) -> Evidence:
    probabilities = {leaf.name: draw.betavariate(0.5, 1.3) for leaf in schema.leaves}
    calls = [
        Call(concept=name, probability=value, status="present" if value >= 0.5 else "absent")
        for name, value in probabilities.items()
    ]
    diagnosis = Diagnosis(
        label=draw.choice(["benign", "malignant"]), probability=1 - draw.betavariate(0.4, 1) / 2
    )
    return Evidence(calls=calls, diagnosis=diagnosis)


class Forger:
    """Rewrites one sound explanation, faithfully or with one fault."""

    def __init__(
        self, sound: Explanation, guideline: Guideline, book: dict[str, Any], draw: random.Random
    ) -> None:
        self.sound, self.guideline, self.book, self.draw = sound, guideline, book, draw
        read = {reading.concept for reading in sound.readings}
        self.unseen = [call for call in sound.calls if call.concept not in read]
        self.clauses = {clause.id: clause for clause in guideline.clauses}

    def restructured(self, fault: str) -> Explanation:
        forged = self.sound.model_copy(deep=True)
        reading = self.draw.choice(forged.readings)
        if fault == "invented":
            name = self.draw.choice([*(call.concept for call in self.unseen), "necrosis"])
            forged.readings.append(reading.model_copy(update={"concept": name, "status": "present"}))
        elif fault == "polarity":
            reading.status = "absent" if reading.status == "present" else "present"
        elif fault == "category":
            forged.category = self._other(self.guideline.category_names, forged.category)
        else:
            reading.clause = self._false_citation(reading)
        return forged

    def narrated(self, fault: str = "") -> Explanation:
        sound, book = self.sound, self.book
        assert sound.diagnosis is not None
        leaning = [one for one in sound.readings if self.clauses[one.clause or ""].favours]
        victim = self.draw.choice(leaning)
        findings = [self._finding(one, fault if one is victim else "") for one in sound.readings]
        findings += [
            self._say("denial", finding=self._name(call.concept)) for call in self.draw.sample(self.unseen, 2)
        ]
        if fault in ("invented", "unlisted_finding"):
            name = self._name(self.draw.choice(self.unseen).concept)
            findings.append(
                self._say(
                    "aside", finding=name if fault == "invented" else self.draw.choice(book["unlisted"])
                )
            )
        self.draw.shuffle(findings)
        label = self._swap(fault == "diagnosis", list(self.guideline.labels), sound.diagnosis.label)
        category = self._swap(fault == "category", self.guideline.category_names, sound.category)
        follow_up = self._swap(fault == "follow_up", list(self.guideline.follow_ups), sound.follow_up)
        sentences = [
            self._say("opening", **self._label(label), percent=f"{sound.diagnosis.probability:.0%}"),
            *findings,
            self._say(sound.agreement),
            *(
                ["Neither a benign nor a malignant lesion can be ruled out."]
                if sound.diagnosis.uncertain
                else []
            ),
            self._say(
                "closing", category=category, follow_up=self.draw.choice(book["follow_ups"][follow_up])
            ),
        ]
        return sound.model_copy(update={"narrative": " ".join(sentences)})

    def _finding(self, reading: ConceptReading, fault: str) -> str:
        name, favours = (
            self._name(reading.concept, reading.status),
            self.clauses[reading.clause or ""].favours,
        )
        if fault == "polarity":
            return self._say("denial", finding=name)
        shift = self.draw.uniform(0.1, 0.4) * (fault == "confidence")
        values = {
            "finding": name,
            "percent": f"{reading.confidence - shift:.0%}",
            "clause": self._false_citation(reading) if fault == "citation" else reading.clause,
        }
        if not favours:
            return self._say("neutral", **values)
        return self._say(
            "leaning",
            **values,
            **self._label(self._swap(fault == "leaning", list(self.guideline.labels), favours[0])),
        )

    def _false_citation(self, reading: ConceptReading) -> str:
        others = [id for id, clause in self.clauses.items() if reading.concept not in clause.when]
        return self.draw.choice([*others, "US-31", "US-47", "ACR-3", "MG-6"])

    def _name(self, concept: str, status: str = "present") -> str:
        return self.draw.choice(self.book["findings"][concept if status == "present" else f"not_{concept}"])

    def _label(self, label: str) -> dict[str, str]:
        return {"label": label, "outcome": self.draw.choice(self.book["outcomes"][label])}

    def _say(self, kind: str, **values: object) -> str:
        sentence = self.draw.choice(self.book[kind]).format(**values)
        # Findings come with their article, which "no" replaces.
        sentence = re.sub(r"\b([Nn]o|any) an? ", r"\1 ", sentence)
        return sentence[0].upper() + sentence[1:]

    def _swap(self, wanted: bool, choices: list[str], right: str | None) -> str:
        return self._other(choices, right) if wanted else right or ""

    def _other(self, choices: list[str], right: str | None) -> str:
        return self.draw.choice([choice for choice in choices if choice != right])
