# How Chinese reports describe things, in any speciality. en.yaml explains the keys.
# What neither this file nor the vocabulary knows is cut into words by jieba.
head: last
adjective: "[性状样]$"
disease: "(?<=.)(?:炎|瘤|癌|症|肿|术后)$"
opposite_prefixes: [高, 低, 等, 上, 下, 前, 后, 内, 外]
negating_prefixes: [不, 非, 欠, 无]
whole_organ: [腺体, 腺体层, 腺叶]

classes:
  ignored: [锁骨 上|下 窝|区, 距|距离 乳头|体表|皮肤, 点钟, 方向, 类, 另, 等, 以, 示, 处, 其, 该, 此, 所示, 所见, 一, 一个, 一枚, 数个, 数枚, 个, 枚, 较, 较大, 较小, 扫查, 最大, 建议, 结合, 临床, 复查, 随访, 随诊, 检查, 扫描, 平扫, 增强, 患者, 序列, 图像, ct, mri, cdfi, t, wi, dwi, flair, mm, cm, x, 请, 可, 探及, 测及, 显示]
  idle: [异常, 明显, 明确, 确切, 局部, 部分, 略, 稍, 尚, 欠, 各, 诸]
  place: [于, 位于, 在]
  vague: [改变, 病变, 表现, 征象]
  part: [叶, 侧叶, 段, 部, 组织, 区域, 实质, 壁, 腔内, 包膜, 被膜, 周边, 内部]
  spot: [区, 灶, 影, 团, 结构]
  pronoun: [较大者, 最大者, 大者, 较大的, 最大的, 小者]
  scale: [分级, 分期, 分类]

aspects:
  size: [大小, 直径, 内径, 宽度, 厚度, 体积, 长径, 宽, 厚]
  contour: [形态, 轮廓, 外形, 边缘, 边界, 表面]
  alignment: [位置, 走行, 序列]
  texture: [回声, 信号, 密度]
  appearance: [发育]

attributes:
  position: {上部: [上极, 上份, 上段, 中上 部|极|份], 中部: [中份, 中段, 中极], 下部: [下极, 下份, 下段, 中下 部|极|份]}
  size: {增大: [扩大, 肿大], 增宽: [], 扩张: [], 缩小: [萎缩], 饱满: [], 变窄: [狭窄], 增厚: [], 变薄: []}
  appearance: {均匀: [], 不均匀: [不均, 欠均匀], 光滑: [光整], 毛糙: [不光滑, 欠光滑], 清晰: [清楚, 清], 模糊: [不清, 欠清], 规则: [], 通畅: [], 对称: [], 增粗: [], 增多: [], 增强: [增高], 减低: [], 锐利: [], 变钝: [], 连续: [], 自然: [], 存在: []}
measures: {mm: measurement, ml: volume measurement, "°": angle, HU: attenuation, cm/s: velocity}
labels: {displacement: 移位, thickness of tear: 程度, breast density: 腺体类型, other: 其他, amount: 量, acuity: 病程, location: 部位, position: 部位, appearance: 表现, contour: 轮廓, alignment: 位置, texture: 回声均匀度, composition: 成分, type: 类型,
  measurement: 测量值, volume measurement: 容积, angle: 角度, attenuation: 密度值, velocity: 流速, category: 分类, assessment: 分级评估, general: 一般所见,
  other findings: 其他, other structures: 其他结构, devices: 植入物, procedures: 手术史, normal: 正常, abnormal: 异常}
sentences: {organ: "{name}{value}。", organs: "{name}{value}。", present: "可见{value}{name}。", uncertain: "可疑{value}{name}。", absent: "未见{value}{name}。"}
