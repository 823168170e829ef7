description: >-
  The paper's text-encoder ablation on Open-I. It set its multilingual encoder against GerMedBERT/medbert-512,
  for German reports; these are open stand-ins for English ones.
method: radprism
dataset: openi
schema: chest_xray
settings:
  split: {folds: 5, validation: 0.08}
systems:
  radprism:
  radprism-multilingual: {text.name: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2}
  radprism-bert: {text.name: google-bert/bert-base-uncased}
