# How Chinese reports are worded, in simplified characters. en.yaml explains the keys.
# Each character is a token, so a cue is also found inside longer words: `filler` lists those that mislead.
name: Chinese
open_lists: true
letter: "[a-zA-Z\u3400-\u9fff]"
common_words: [的, 未, 见, 示, 左, 右, 双, 侧, 无, 及, 影, 常, 内, 大, 小, 可, 性]
adverbs: []

headings:
  context: [临床诊断, 临床资料, 临床信息, 临床病史, 病史, 简要病史, 主诉, 检查目的, 检查方法, 检查技术, 检查项目, 检查名称, 检查部位, 对比, 比较, 日期, 检查日期, 报告日期, indication, history, comparison]
  findings: [所见, 检查所见, 影像所见, 影像表现, 影像学表现, 影像描述, 超声所见, 描述, 报告, findings, report]
  impression: [印象, 诊断, 诊断意见, 影像诊断, 影像学诊断, 结论, 检查结论, 意见, 超声提示, impression]
  advice: [建议]

heading_words:
  findings: [所见, 表现, 结果]
  impression: [印象, 结论]
  advice: [建议]
  context: [病史, 临床, 主诉, 目的, 症状, 原因, 既往史, 家族史]

versions:
  preliminary: [初步报告, 临时报告, 急诊报告, 初步诊断]
  original: [原报告, 原始报告]
  final: [正式报告, 最终报告, 审核报告, 最终诊断]
  addendum: [补充报告, 补充说明, 补充诊断, 更正报告, 修正报告, 修正诊断, 更正, 附注]

cues:
  negation_before: [无, 未及, 未闻及, 不支持, 未见, 未发现, 未显示, 未探及, 没有, 不伴, 否认, 排除, 不考虑, 未提示, 拔除]
  negation_of_word: [不, 未, 非, 欠, 不甚, 不太, 不够, 欠甚, 失]
  answer: [无, 未见, 未显示, 未探及, 未发现, "? 否", "? 无"]
  negation_after: [(-),  阴性, 消失, 已吸收, 完全吸收, 拔除, 已拔除, 取出, 排除, 不明显, 未见 明显|明确| 显示, 可能性 极|很| 小|低, 可能性不大, 误报, 有误]
  hedge_before: [可能, 可疑, 疑似, 疑为, 怀疑, 疑, 考虑, 不除外, 不排除, 不能除外, 不能排除, 倾向于, 似]
  hedge_after: [可能, 可能性大, 可能大, 可疑, 待排, 待排除, 待查, 待除外, 不除外, 不排除, 不能除外, 不能排除, "?"]
  hypothetical_before: [建议, 如果, 若, 如有, 以除外, 以排除, 既往, 警惕, 是否, 有无, 询问, 酷似, 形似, 易误认为, 假如, 一旦]
  hypothetical_after: [病史]
  pseudo: [无|未见 明显| 变化|改变|进展|好转|吸收, 未 完全| 吸收|消失|拔除, 部分|大部分|基本 吸收|消失, 符合, 提示, 较前, 同前]
  # A comma joins whole statements; lists use the enumeration comma.
  stop: [";", 但, 但是, 然而, 其余, 余]
  with: [伴, 不伴, 伴有, 合并, ","]
  comma: [、]
  and: [及, 和, 与, 以及, 并]
  or: [或, 或者]
  colon: [":"]
  verb: [可见, 见, 显示, 示, 呈, 为, 探及]
  preposition: [于, 在, 内, 位于]
  part: [尖端, 末端, 头端]
  filler: [(, ), /, 的, 明显, 明确, 均, 约, 尚, 稍, 征象, 不规则, 不均, 不清, 不光滑, 不全, 不张, 不良, 不连续, 不同, 无回声, 无移位, 累及, 类似, 并发, "? 是", "? 有", 丢失, 缺失, 较大者, 最大者, 大者, 较大的, 最大的]
  aspect: [大小, 形态, 影, 轮廓, 直径, 外形, 结构, 最大径, 长径, 范围]
  degree: [少量, 中量, 大量, 少许, 轻度, 中度, 重度, 多发, 散在, 弥漫, 新发, 陈旧]
  left: [左]
  right: [右]
  both: [双, 两侧, 两肺, 两下, 两上]
  normal: [正常, 如常, 未见|无 明显|明确| 异常, 不大, 不宽, 居中, 完整, 未见|无 明显| 增大|增宽|扩张|增厚]
  # The same words serve as nouns.
  abnormality: [撕裂, 损伤, 异常, 增大, 扩大, 肿大, 增宽, 扩张, 增厚, 增粗, 迂曲, 移位]
  borderline: [饱满]
  earlier: [原, 既往约, 前次, 上次]
  relative: [其母, 其父, 母亲, 父亲, 父母, 姐姐, 妹妹, 哥哥, 弟弟, 兄弟, 姐妹, 家族史, 家族中, 祖母, 祖父, 外婆, 外公, 奶奶, 爷爷, 其姐, 其兄, 其弟, 其妹, 其子, 其女]
  list_head: [否认]

markers:
  equals: [为, 系, 是, 考虑, 符合]
  artifact: [伪影, 皮肤皱褶, 皮肤褶皱, 乳头影, 重叠影, 重叠所致, 血管断面, 容积效应]
  formerly: [前片|上次|前次|旧片 检查| 示|见|显示]
  still: [仍, 同前, 较前, 相仿, 依然]
  pronoun: [该 病灶|病变|影, 其, 现, 本次]
  one: [另一, 另见一]
  adds: [另, 其余, 其他, 新发, 新增, 此外, 同意, 还]
  stub: [详见, 参见, 请见, 见前, 待 审核|出|发|补|写, 未 出|完成|检查|报告, 暂无, 取消, 作废, 同前, 同上]
  verdict: [良性, 恶性, rads]
  seeming: [可疑, 疑似, 所示, 所述]
  proved: [实为, 证实为]
  generic: [通常, 一般]
  place: [象限, 上极, 下极, 中部, 峡部]
  near: [紧邻, 邻近, 靠近]
  now: [现, 目前, 本次]
  person: [护士, 病房, 临床医生, 主管医生]
  largest: [大者, 较大的, 最大的]

frames:
  hypothetical: [告知 ... 风险|并发症]
numbers: {两: 2, 三: 3, 四: 4, 五: 5}

identifying: [医生, 医师, 主任, 教授, 先生, 女士, 姓名, 住院号, 门诊号, 病案号, 电话, 医院, 岁, 星期, 某]
identifying_pattern: "[〇零一二三四五六七八九十]{1,4}[年月]"

phrasing:
  finding: &thing
    present: ["可见{name}。", "{name}。", "见{name}征象。", "提示{name}。"]
    absent: ["未见{name}。", "无{name}。", "未见明显{name}。", "未见{name}征象。", "未发现{name}。", "无明显{name}。", "未见明确{name}。", "没有{name}。", "无{name}征象。", "未显示{name}。",
      "{name}未见。", "未见明显{name}征象。", "未发现明显{name}。", "无明确{name}。", "{name}未见显示。", "本次检查未见{name}。", "目前未见{name}。", "未见{name}表现。", "图像上未见{name}。", "{name}阴性。"]
  device:
    <<: *thing
    present: ["可见{name}。", "{name}在位。", "见{name}影。", "{name}置入后。"]
  organ:
    present: ["{name}异常。", "{name}增大。", "{name}形态异常。", "{name}可见异常。"]
    absent: ["{name}正常。", "{name}未见异常。", "{name}未见明显异常。", "{name}大小形态正常。", "{name}无异常。", "{name}形态如常。", "{name}不大。", "{name}无明显异常。", "{name}大小正常。",
      "{name}形态正常。", "{name}未见增大。", "{name}未见明确异常。", "{name}轮廓正常。", "{name}结构正常。", "{name}显示正常。"]
