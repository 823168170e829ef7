# How a draft report words each status, per language. The rule reader must read every pattern back to its status.
# An organ is a concept with `anatomy`. `otherwise` replaces `absent` where a finding in the organ's group is flagged.
en:
  finding: {present: "{name}", uncertain: "possible {name}", absent: "no {name}"}
  organ: {present: "abnormal {name}", uncertain: "possibly abnormal {name}", absent: "normal {name}", otherwise: "otherwise normal {name}"}
  sides: {left: "left-sided {name}", right: "right-sided {name}", both: "bilateral {name}"}
de:
  finding: {present: "{name}", uncertain: "Verdacht auf {name}", absent: "kein Nachweis von {name}"}
  organ: {present: "{name} auffällig", uncertain: "{name} fraglich auffällig", absent: "{name} unauffällig", otherwise: "im Übrigen {name} unauffällig"}
  sides: {left: "{name} links", right: "{name} rechts", both: "{name} beidseits"}
fr:
  finding: {present: "{name}", uncertain: "suspicion de {name}", absent: "pas de {name}"}
  organ: {present: "{name} d'aspect anormal", uncertain: "{name} possiblement anormal", absent: "{name} sans particularité", otherwise: "par ailleurs {name} sans particularité"}
  sides: {left: "{name} à gauche", right: "{name} à droite", both: "{name} des deux côtés"}
zh:
  finding: {present: "可见{name}", uncertain: "可疑{name}", absent: "未见{name}"}
  organ: {present: "{name}异常", uncertain: "可疑{name}异常", absent: "{name}未见异常", otherwise: "余{name}未见异常"}
  sides: {left: "左侧{name}", right: "右侧{name}", both: "双侧{name}"}
  sentence: "{text}。"
  between_sentences: ""
  between_items: "；"
