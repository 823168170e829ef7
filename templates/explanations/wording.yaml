# The words of explanations, which are in English. Cue lists use the patterns of a schema's `terms`.
format_version: 1

# Regular expressions and their replacements, which turn the idioms of prose into those of reports.
rewrites:
  - ["\\b(lacks|lacking(?= \\w)|devoid of|nothing (in the \\w+ )?(indicates|suggests|shows|points to)|(fails?|failed) to (show|find|detect))\\b", shows no]
  - ["\\b(is|are|was|were) (lacking|missing|undetected|not a feature)\\b", is absent]
  - ["\\bnot (to be \\w+|only|least|surprising\\w*|unusual|uncommon)|cannot be (ignored|overlooked|dismissed)|no (less|doubt)\\b", also]
  - ["(?<=\\d)\\W+negative\\b", " "]
  - ["\\b(recommend|advise)\\b", need]
  - ["\\bnot (be )?(needed|necessary|required|indicated|warranted|recommended|advised)|unnecessary\\b", not seen]
  - ["\\bnon-?(specific|contributory)\\b", neutral]

# How a narrative says that findings and diagnosis are at odds.
disagreement: ["disagree*", "conflict*", "contradict*", "discordan*", "discrepan*", "inconsisten*", mismatch, at odds, tension, "oppos*",
  "point|points|lean|leans|pull|pulls|argue|argues the| other|opposite|against|away", "run|runs counter|against", diverge, "hard|difficult to reconcile|square", "undermin*",
  "cast|casts doubt", "into question", "against the|this|that prediction|diagnosis|call|verdict|label", "clash*"]
# The same when they are denied: "the findings do not support it".
agreement: [agree, agreement, support, match, fit, "concordan*", consistent, "align*", in line, in keeping, back, "bear|bears|borne out", "corroborat*", confirm]
# What ties findings to a label: "a halo [favours] malignancy".
leaning: ["favor*", "suggest*", "point|points|pointing|lean|leans|leaning to|toward|towards|", "support*", "indicat*", "argue|argues for",
  "speak|speaks for", "typical|characteristic|sign|feature|marker of", "suspicious|worrisome|concerning for", associated with, makes,
  "consistent|compatible|keeping with", "evidence for", in favor of, on the side of]
# What turns that round, or sets a finding aside: "a halo makes benignity [less likely]".
against: [less, unlikely, "lower*", "reduc*", "decreas*", "lessen*", against, away, "rare*", seldom, unusual, uncommon, atypical, "outweigh*", "overrid*",
  "overrul*", offset, notwithstanding, in spite of, even so|though|with, regardless, either, both, "distinguish*", "separat*", "discriminat*", "differentiat*"]
# A leaning with no label named, towards the guideline's last label and towards its first.
alarming: [suspicious, "worr*", concerning, "raise|raises|raising concern|suspicion|alarm", ominous, sinister, alarming, "red flag", "warning sign"]
reassuring: ["reassur*", "comforting", innocent, innocuous, "favorable"]
# What announces the model's diagnosis: "the model [predicts] malignancy".
verdict: ["predict*", "diagnos*", "classif*", "conclu*", verdict, calls, rates, "label*", output, judges, assessed, reads]
# What makes a label the subject of a figure rather than a verdict: "the predicted [risk of] malignancy".
chance: [risk, probability, likelihood, chance, odds, suspicion]
# Opening a sentence, these go on about the finding of the one before.
pronouns: [this, that, it, such]
# What reports something as seen in the image. A sentence with such a word must name a concept.
observation: [shows, showed, shown, "demonstrat*", "reveal*", "exhibit*", "display*", "depict*", contains, harbors, seen, visible, evident, apparent,
  identified, detected, detects, "observ*", noted, note is made, "visuali*", appreciated, present, presence of, there is|are also, there may also| be, accompanied]

# Any other term of the radiology vocabulary counts as a finding that the model did not assess, unless the schema or a clause that applies uses it.
subjects: [lesion, mass, nodule, tumor, cancer, abnormality, tissue]
# The vocabulary's properties that count too, with their values.
descriptors: [orientation, echogenicity, vascularity, posterior features, echogenic foci, composition, enhancement, signal, quadrant]

# Clauses of a guideline that was derived from data.
derived:
  contrast: "In the training data it was present in {shares}."
  share: "{share:.0%} of {count} {label} cases"
  typical: "In the training data it was typical of {count} of {total} classes."
  diagnostic: >-
    This guideline was derived from the training data, not written by clinicians. Its clauses state
    associations in that data, which need not be causes and may not hold elsewhere.
reporting: Describe what is present in a few plain sentences, and close with what it implies.
