# The words of explanations, which are in English. Cue lists use the patterns of a schema's `terms`.
format_version: 1

# Regular expressions and their replacements, which turn the idioms of prose into those of reports.
rewrites:
  - ["\\b(lacks|lacking(?= \\w)|devoid of|nothing (\\w+ ){0,4}(indicates|suggests|shows|points to)|(fails?|failed) to (show|find|detect))\\b", shows no]
  - ["\\b(not (\\w+ed|seen|found)|absent( \\w+)?) includes?\\b", shows no]
  - ["\\b(is|are|was|were) (lacking|missing|undetected|not a feature)\\b", is absent]
  - ["\\bnot (to be \\w+|only|least|surprising\\w*|unusual|uncommon)|(cannot|not) (be )?(ignored?|overlook(ed)?|dismiss(ed)?)|no (less|doubt)\\b", also]
  - ["(?<=\\d)\\W+negative\\b", " "]
  - ["\\b(recommend|advise)\\b", need]
  - ["\\bnot (be )?(needed|necessary|required|indicated|warranted|recommended|advised)|unnecessary\\b", not seen]
  - ["\\bnot (consistent|compatible|in keeping) with\\b", at odds with]
  - ["\\bnon-?(specific|contributory)\\b", neutral]
  - ["\\b(predictive|diagnostic) of\\b", typical of]

# How a narrative says that findings and diagnosis are at odds.
disagreement: ["disagree*", "conflict*", "contradict*", "discordan*", "discrepan*", "inconsisten*", mismatch, at odds, tension, "oppos*",
  "point|points|lean|leans|pull|pulls|argue|argues the| other|opposite|against|away", "run|runs counter|against", diverge, "hard|difficult to reconcile|square", "undermin*",
  "cast|casts doubt", "into question", "against the|this|that prediction|diagnosis|call|verdict|label", "clash*"]
# The same when they are denied: "the findings do not support it".
agreement: [agree, agreement, support, match, fit, "concordan*", consistent, "align*", in line, in keeping, back, "bear|bears|borne out", "corroborat*", confirm]
# What ties findings to a label: "a halo [favours] malignancy".
leaning: ["favor*", "suggest*", "point|points|pointing|lean|leans|leaning to|toward|towards|", "support*", "indicat*", "argue|argues for",
  "speak|speaks for", "typical|characteristic|sign|feature|marker of", "suspicious|worrisome|concerning for", associated with, makes,
  "consistent|compatible|keeping with", "evidence for", in favor of, on the side of, "lend|lends|lending|add|adds|adding weight"]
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
pronouns: [this, that, these, such]
# Words that describe nothing in an image. Outside sentences on a concept, any other word is taken for an invented finding,
# unless the schema or the guideline uses it. Inflections, and words in -ly and -ed, need not be listed.
prose:
  - >-
    about above according accordingly across after again against all almost alone along already also altogether always among and another any anything
    around away back because before behind below beside besides best better between beyond both but can cannot could did does done down due during each
    either else enough even ever every few first following for former from further furthermore given had has have having hence her here herein however
    into its itself just last later latter least less like little many may meanwhile might more moreover most much must near neither nevertheless next
    nonetheless none nor not nothing now off often once one ones only onto other others otherwise ought our out over overall own per perhaps quite rather
    same second several shall she should since some something somewhat soon still such than that the their them themselves then there thereby therefore
    these they third this those though three through throughout thus together too toward towards two under unless until upon versus very via was well were
    what whatever when where whereas whether which while who whole whose why will with within without would yet you your
  - >-
    accept account act add address advise affect agree allow alter amount answer appear apply approach argue arise arrange ask assess assign assume avoid
    balance base bear become believe bring call carry change check choose cite class classify come compare complete conclude confirm consider consist constitute
    contribute convince correlate count decide deem define demand depend derive describe deserve detect determine differ discuss dismiss doubt draw drive
    err establish estimate evaluate examine exceed exclude expect explain fall favor find fit flag follow found get give go grade guide help highlight hold
    identify ignore imply include inform intend interpret judge justify keep know lead lean learn leave let lie limit list look made make manage match mean meet
    mention merit miss need note observe obtain offer outweigh overlook perform place plan point prefer prescribe present proceed produce prompt propose prove
    provide pursue put raise rank rate reach read reassess receive recognize recommend refer reflect regard reinforce relate rely remain repeat replace report represent
    request require resolve rest return review rule run said say schedule see seem seen serve set settle show shown speak stand state stay strengthen suffice suggest
    sum summarize suspect take taken tell tend think tilt tip treat trust turn underline use verify wait warrant watch weaken weigh work write
  - >-
    accuracy action addition advice agreement analysis appearance application argument aspect assessment attention attribute author basis benefit borderline breast care case
    category caution certainty chance characteristic classification classifier clause clinician combination concept concern conclusion confidence consensus consideration
    constellation context contrast contribution correction correlation course criteria criterion data decision degree description descriptor detail detection diagnosis difference
    direction discussion disease doctor element entity error etiology evaluation evidence examination example explanation extent fact factor feature figure finding framework
    guidance guideline hand image imaging impression importance indication indicator information input instance interpretation judgment kind label level lexicon light likelihood
    limitation majority management matter measure model month nature network number observation opinion option order outcome output part pathology patient percent physician picture
    possibility practice prediction presence priority probability procedure process profile protocol question quoted radiologist range reader reading reason reasoning recommendation
    reference referral reliability respect result rest risk scan scale scenario score sense side sign significance situation specialist standard statement step strength study
    subject suggestion summary support suspicion system team term test thing threshold time tool total training type uncertainty validation value verdict view way weight woman
    word workup ultrasound sonography sonographic mammogram mammography radiograph artificial intelligence algorithm computer multidisciplinary
  - >-
    able absent accurate actual adequate ambiguous applicable appropriate available average careful cautious certain clear clinical close collective common compatible compelling
    conclusive confident considerable consistent correct current decisive definite definitive diagnostic different difficult direct dominant early easy equal equivocal essential
    evident final firm full general good great high higher highest human immediate important inconclusive independent indeterminate individual insufficient key likelier
    likeliest low lower lowest main major mandatory medical minor moderate modest necessary negative neutral notable noteworthy open plausible positive possible potential predominant
    preliminary primary principal probable proper prudent real reasonable relevant reliable right routine safe serious short significant similar simple single slight specific strong stronger
    strongest substantial sufficient suitable sure true uncertain unclear urgent useful usual valid visible visual weak wise worth wrong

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
