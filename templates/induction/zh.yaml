# How Chinese reports describe things, in any speciality. en.yaml explains the keys.
# Each character is a token: whatever stands between the words listed here is taken as one word.
head: last
adjective: "[性状样]$"
disease: "(?:炎|瘤|癌|症|肿|灶|术后)$"
enlargement: "(?<=.)大$"
procedure: "术后$"
empty_ending: "(?<=.)脏$"
opposite_prefixes: [高, 低, 等, 上, 下, 前, 后, 内, 外]
negating_prefixes: [不, 非, 欠, 无]
empty_parts: [区, 部, 区域]

classes:
  ignored: [其, 该, 此, 所示, 所见, 一, 一个, 一枚, 数个, 数枚, 个, 枚, 较, 最大, 较大者, 大者, 建议, 结合, 临床, 复查, 随访, 随诊, 检查, 扫描, 平扫, 增强, 患者, 序列, 图像, ct, mri, cdfi, t, wi, dwi, flair, mm, cm, x, 请, 可, 探及, 测及, 显示]
  idle: [异常, 明显, 明确, 确切, 局部, 部分, 略, 稍, 尚, 欠, 各, 诸]
  place: [于, 位于, 在]
  vague: [改变, 病变, 表现, 征象]
  part: [上|中|下|前|后|内|外| 叶|段|极|份, 象限, 实质, 壁, 腔内, 包膜, 区]
  device: [导管, 引流管, 支架, 假体, 植入物, 金属夹, 内固定, 置管]
  finding: [肿块, 占位, 占位性病变, 囊肿, 结节, 钙化, 钙化灶, 骨折, 撕裂, 积液, 积气, 结石, 出血, 水肿, 息肉, 血流信号, 低密度灶, 高密度灶, 低密度影, 高密度影, 无回声区, 强回声, 声影]
  grade: [分级, 分期, 分类]

aspects:
  size: [大小, 直径, 内径, 宽度, 厚度, 体积, 长径, 宽, 厚]
  contour: [形态, 轮廓, 外形, 边缘, 边界, 表面]
  alignment: [位置, 走行, 序列]
  texture: [回声, 信号, 密度]
  appearance: [影, 结构, 发育]

attributes:
  side: {左侧: [左], 右侧: [右], 双侧: [双, 两侧, 两]}
  severity: {轻度: [轻微], 中度: [], 重度: [严重]}
  extent: {少量: [少许, 微量], 中量: [中等量], 大量: []}
  course: {新发: [], 同前: [], 好转: [], 进展: []}
  age: {急性: [], 慢性: [陈旧, 陈旧性]}
  distribution: {局灶: [局限性, 局灶性], 多发: [散在], 弥漫: [弥漫性], 单发: []}
  shape: {圆形: [类圆形], 椭圆形: [], 不规则: [], 条索状: [索条状, 线状], 斑片状: [片状, 斑片], 分叶状: [], 点状: []}
  density: {囊性: [], 实性: [], 低回声: [], 高回声: []}
  size: {增大: [扩大, 肿大], 增宽: [], 扩张: [], 缩小: [萎缩], 饱满: [], 变窄: [狭窄], 增厚: [], 变薄: []}
  appearance: {均匀: [], 不均匀: [不均, 欠均匀], 光滑: [光整], 毛糙: [不光滑, 欠光滑], 清晰: [清楚, 清], 模糊: [不清, 欠清], 规则: [], 通畅: [], 对称: [], 增粗: [], 增多: [], 增强: [增高], 减低: [], 锐利: [], 变钝: [], 连续: [], 自然: [], 存在: []}
states: [size, appearance]
scales: [side, severity, extent, course, age]
measures: {mm: measurement, ml: volume measurement, "°": angle, HU: attenuation, cm/s: velocity}
labels: {side: 侧别, severity: 程度, extent: 量, size: 大小, course: 变化, age: 病程, location: 部位, shape: 形状, density: 性质, appearance: 表现, contour: 形态, alignment: 位置, texture: 质地, distribution: 分布, type: 类型,
  measurement: 测量值, volume measurement: 容积, angle: 角度, attenuation: 密度值, velocity: 流速, category: 分类, general: 一般所见, other findings: 其他, other structures: 其他结构, devices: 植入物, normal: 正常, abnormal: 异常}
sentences: {organ: "{name}{value}。", organs: "{name}{value}。", present: "可见{value}{name}。", uncertain: "可疑{value}{name}。", absent: "未见{value}{name}。"}
