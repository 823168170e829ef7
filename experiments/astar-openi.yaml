description: A template induced from Open-I, against the built-in schema and the RSNA's chest templates.
method: astar
dataset: openi
# Names the concepts whose recovery is scored. Induction never sees it.
schema: chest_xray
settings:
  split: {test: 0.2}
  scoring:
    # The RSNA's templates are not shipped: get them from radreport.org and put them here, relative to DATA.
    baselines: [chest_xray, mrrt/rsna_Chest_Xray*.html]
    other_corpus: demo_chest
    scaling: true
systems:
  astar:
  astar-no-vocabulary: {vocabulary: false}
