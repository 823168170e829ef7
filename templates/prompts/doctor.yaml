# What `conceptkit doctor` asks a language model.
format_version: 1
# Only a server that enforces JSON schemas answers this with JSON.
prose:
  instructions: Answer in one plain sentence.
  text: What colour is a clear sky?
# Each sentence, with the status that it gives one concept of the schema.
schema_name: chest_xray
sentences:
  - [There is no pneumothorax., pneumothorax, absent]
  - [A small left pleural effusion is seen., pleural_effusion, present]
  - [Early pneumonia cannot be excluded., pneumonia, uncertain]
  - [The pulmonary edema has resolved., pulmonary_edema, absent]
  - [Possible fracture of the sixth rib., fracture, uncertain]
  - [No change in the basilar atelectasis., atelectasis, present]
