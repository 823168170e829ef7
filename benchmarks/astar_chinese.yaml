# Model-written Chinese reports, as small grammars. They describe no real patient.
# `{rule}` draws one alternative of that rule. A rule that is a mapping is a field of the known template:
# it draws a key, which is recorded as the truth, and then one of that key's wordings. "-" records nothing.
thyroid_ultrasound:
  report: ["{gland}，{nodules}。{rest}{nodes}", "{gland}，{nodules}。{rest}{nodes}", "超声所见：{gland}。{nodules}。{rest}{nodes}\n报告医师：{doctor}", "{gland}，{nodules}。{rest}{nodes}",
    "{gland}，腺体回声均匀，未见明确占位性病变，CDFI示腺体内未见异常血流信号。{nodes}", "甲状腺{operation}，{bed}。{nodes}"]
  gland: [甲状腺大小形态如常, 甲状腺形态大小正常，包膜光滑, 甲状腺双侧叶大小正常，峡部不厚, "{goitre}"]
  goitre: {present: [甲状腺体积增大，形态饱满, 甲状腺弥漫性增大]}
  operation: {present: [全切术后, 切除术后, 次全切除术后]}
  bed: [颈前区未见明显占位性病变, 原甲状腺区未见明确异常回声, 术区未见明显异常回声，CDFI示未见异常血流信号]
  nodules: ["{first}", "{first}", "{first}；另{second}", "腺体内可见多发{nodule}，{side}大者位于{pole}，呈{echo}，{details}"]
  first: ["于{side}{pole}可见一{echo}{nodule}，{details}", "{side}可见一{composition}{nodule}，{details}", "{side}{pole}探及一{composition}{echo}{nodule}，{details}"]
  second: ["于{side}见一{echo}{nodule}，{details}", "{side}{pole}可见一{composition}{nodule}，{details}"]
  details: ["大小约{size}，{margin}，{shape}，{calcification}{flow}", "大小约{size}，{margin}，{calcification}{shape}，{flow}", "约{size}，{shape}，{margin}，{calcification}{flow}"]
  nodule: {present: [结节]}
  side: {left: [左叶, 左侧叶], right: [右叶, 右侧叶]}
  pole: [上极, 中部, 下极, 中下部]
  size: ["{n}.{n}cm×{n}.{n}cm", "1{n}mm×{n}mm", "_2DS_"]
  echo: {low: [低回声], equal: [等回声], high: [高回声, 稍高回声], none: [无回声]}
  composition: {solid: [实性], cystic: [囊性], mixed: [囊实性, 囊实混合性]}
  margin: {clear: [边界清晰, 边界清, 边界尚清晰, 边界清楚], unclear: [边界欠清晰, 边界不清, 边界不清晰, 边界欠清, 边界模糊]}
  shape: {regular: [形态规整, 形态规则, 形态尚规整], irregular: [形态欠规整, 形态不规则, 形态不规整, 形态欠规则]}
  calcification: {present: ["内可见多发点状强回声，", "内见点状强回声，"], "-": ["", "", "内未见点状强回声，"]}
  flow: [CDFI示可探及血流信号, CDFI示未探及血流信号, CDFI示周边及内部可见少许血流信号, CDFI示结节内未见明显血流信号]
  rest: [余腺体回声均匀，CDFI示腺体内未见异常血流信号。, 余腺体回声欠均匀。, 余腺体回声不均匀，呈网格状改变。, ""]
  nodes: {"-": [双侧颈部未见明显肿大淋巴结。, 双侧颈部未探及肿大淋巴结。], present: ["左侧颈部可见肿大淋巴结，大者约{size}，皮髓质分界不清。", "双侧颈部见多个肿大淋巴结，淋巴门结构消失。"]}
breast_ultrasound:
  report: ["{tissue}，{ducts}，{lesion}。{nodes}{category}", "{tissue}，{ducts}，{lesion}。{nodes}{category}\n审核：{doctor}", "{tissue}，{ducts}，未见明确占位性病变。{nodes}"]
  tissue: [双侧乳腺腺体结构稍紊乱，回声不均匀, 双侧乳腺层次清晰，腺体回声均匀, 双乳腺体增厚，回声欠均匀]
  ducts: {"-": [导管未见扩张, 乳腺导管不扩张], present: [乳腺导管扩张, 乳头后方可见导管扩张]}
  lesion: ["{side}{site}可见一{echo}{nodule}，大小约{size}，{margin}，{shape}，{behind}，CDFI示{flow}", "于{side}{n}点钟方向距乳头约{n}cm处探及一{echo}{nodule}，约{size}，{shape}，{margin}，CDFI示{flow}"]
  nodule: {present: [结节]}
  side: {left: [左乳, 左侧乳腺], right: [右乳, 右侧乳腺]}
  site: [外上象限, 内上象限, 外下象限]
  size: ["{n}.{n}cm×0.{n}cm"]
  echo: {low: [低回声], none: [无回声], mixed: [混合回声]}
  margin: {clear: [边界清晰, 边缘光整], unclear: [边界欠清, 边界不清], spiculated: [边缘呈毛刺状]}
  shape: {regular: [形态规则, 形态规整], irregular: [形态不规则, 形态欠规则]}
  behind: [后方回声无改变, 后方回声衰减, 后方回声增强]
  flow: [未见明显血流信号, 内可见点状血流信号]
  nodes: {"-": [双侧腋下未见明显肿大淋巴结。], present: ["左侧腋下可见肿大淋巴结，大小约{size}。"]}
  category: [BI-RADS 3类。, BI-RADS 4a类。, BI-RADS 2类。, ""]
abdominal_ultrasound:
  report: ["{liver}，{liver_cyst}肝内胆管未见扩张，门静脉内径正常。{gallbladder}。胰腺形态大小正常，胰管不扩张。{spleen}。双肾形态大小正常，{renal_cyst}，{hydronephrosis}。{ascites}"]
  liver: ["肝脏形态大小正常，包膜光滑，实质回声均匀", "肝脏大小形态如常，实质回声均匀", "{fatty_liver}"]
  fatty_liver: {present: [肝脏形态饱满，实质回声细密增强，考虑脂肪肝]}
  liver_cyst: {"-": [""], present: ["肝右叶可见一囊肿，大小约{size}，边界清晰，", "肝内见多发囊肿，大者约{size}，"]}
  gallbladder: ["胆囊大小正常，壁光滑，腔内未见异常回声", "胆囊大小正常，壁毛糙，{gallstone}", "胆囊大小如常，{polyp}", "{cholecystectomy}"]
  gallstone: {present: ["腔内可见结石，直径约{n}mm，后伴声影", 胆囊内见多发结石]}
  polyp: {present: ["胆囊壁上可见息肉，大小约{size}"]}
  cholecystectomy: {present: [胆囊切除术后]}
  spleen: {"-": [脾脏不大，回声均匀, 脾脏大小正常], present: [脾脏增大，回声均匀]}
  renal_cyst: {"-": [皮髓质分界清晰], present: ["左肾可见一囊肿，大小约{size}", "右肾上极见囊肿，约{size}"]}
  hydronephrosis: {"-": [集合系统未见分离, 未见肾积水], present: [左肾积水, 右肾轻度积水]}
  ascites: {"-": [腹腔未见积液。, ""], present: [腹腔可见少量积液。]}
  size: ["{n}.{n}cm×{n}.{n}cm"]
knee_mr:
  report: ["影像表现：{side}膝关节对位正常，关节间隙未见狭窄，{marrow}。{meniscus}。{ligament}，后交叉韧带走行自然，信号未见异常。{effusion}，{cyst}。周围软组织未见肿胀。\n报告医师：{doctor}"]
  side: [左, 右]
  marrow: {"-": [诸骨未见骨髓水肿, 诸骨形态及信号未见异常], present: [股骨外侧髁见片状骨髓水肿，T2WI压脂呈高信号, 胫骨平台可见骨髓水肿]}
  meniscus: {"-": [内、外侧半月板形态正常，未见撕裂, 半月板形态及信号未见异常], present: [内侧半月板后角撕裂，线状高信号达关节面, 外侧半月板前角可见撕裂]}
  ligament: {"-": [前交叉韧带连续性好, 前交叉韧带未见异常], present: [前交叉韧带撕裂，连续性中断, 前交叉韧带增粗，考虑部分撕裂]}
  effusion: {"-": [关节腔未见积液], present: [关节腔内见少量积液, 关节腔可见大量积液]}
  cyst: {"-": [腘窝未见异常信号], present: ["腘窝囊肿，大小约{n}.{n}cm×{n}.{n}cm"]}
thyroid_follow_up:
  report: ["{gland}，{lesions}。{nodes}", "{gland}，{lesions}，余腺体{background}。{nodes}", "{gland}，{lesions}。{nodes}", "甲状腺{operation}，{remnant}。{nodes}",
    "甲状腺大小形态如常，腺体{background}，未见明确占位性病变，CDFI示腺体内血流信号{supply}。{nodes}"]
  gland: [甲状腺大小形态如常, 甲状腺形态饱满, 甲状腺左叶增大，右叶大小形态如常, "甲状腺峡部厚_SCM_，双叶大小如常", "甲状腺腺体{background}"]
  background: [回声均匀, 回声欠均匀, 回声弥漫性增粗、减低, 回声不均匀，可见多发片状低回声区, 回声增粗，呈“网格样”改变]
  supply: [未见异常, 丰富, 稍增多]
  operation: {present: [全切术后, 左叶切除术后, 右叶及峡部切除术后, 部分切除术后]}
  remnant: [原区域未见明显占位性病变, 残余腺体回声欠均匀，未见明确占位性病变, 术区未探及异常回声]
  lesions: ["{one}", "{one}", "{many}", "{one}，另{one}", "{many}；{largest}"]
  one: ["于{side}{pole}可见一{look}{nodule}，{details}", "{side}内探及一{look}{nodule}，位于{pole}，{details}", "{side}{pole}近后被膜处见一{look}{nodule}，{details}"]
  many: ["双叶可见多个{nodule}，{largest}", "腺体内可见数个{look}{nodule}，较大者位于{side}{pole}，{details}"]
  largest: ["{side}大者位于{pole}，呈{look}，{details}", "{side}较大的为{look}，{details}"]
  look: ["{echo}", "{echo}", "{composition}", "{composition}{echo}"]
  nodule: {present: [结节]}
  side: {left: [左叶, 左侧叶], right: [右叶, 右侧叶], "-": [峡部]}
  pole: [上极, 中部, 下极, 中上部, 中下部背侧]
  echo: {low: [低回声, 偏低回声, 不均质低回声], equal: [等回声, 中等回声], high: [偏强回声, 高回声], none: [无回声]}
  composition: {solid: [实性], cystic: [囊性], mixed: [囊实性, 囊实混合回声, 囊实混合性]}
  details: ["大小约_2DS_，{margin}，{shape}，{inside}{flow}", "大小约_3DS_，{shape}，{margin}，{inside}{flow}", "直径约_SCM_，{margin}，{inside}{flow}"]
  margin: {clear: [边界清晰, 边界尚清, 边界清, 界清, 边界较清晰], unclear: [边界欠清晰, 边界不清晰, 边界不清, 界欠清, 边界欠清楚, 与周围组织分界不清]}
  shape: {regular: [形态规整, 形态尚规则, 形态规则], irregular: [形态欠规整, 形态不规整, 形态欠规则, 形态不规则]}
  inside: ["", "", "", 内可见点状强回声，, 内透声好，, 纵横比大于1，, 周边可见声晕，, 内可见强回声斑，后伴声影，, 内见点状强回声，后伴彗星尾，, 内部回声不均匀，]
  flow: [CDFI示可探及血流信号, CDFI示未探及血流信号, CDFI示周边可见环绕血流信号, CDFI示内部可见丰富血流信号]
  nodes: {"-": [双侧颈部扫查未见明显肿大淋巴结。, 双侧颈部未见明确异常肿大淋巴结。, ""], present: ["双侧颈部可见多个肿大淋巴结，左侧大者约_2DS_，可见“淋巴门”结构。", "右侧颈部VI区可见肿大淋巴结，大者约_2DS_，皮质增厚。"]}
fetal_brain_mr:
  report: ["宫内单胎，{presentation}。胎儿双侧大脑半球对称，脑沟、脑回发育与孕周相符，脑实质内{parenchyma}。{ventricles}。{callosum}，{septum}。{fossa}，小脑蚓部形态正常，脑干未见异常。{midline}。"]
  presentation: {cephalic: [头位, 头先露], breech: [臀位]}
  parenchyma: ["未见异常信号", "未见明显异常信号影", "未见异常信号", "{hemorrhage}"]
  hemorrhage: {present: [见片状短T1信号，考虑出血, 可见出血]}
  ventricles: {"-": [双侧侧脑室未见增宽, 双侧侧脑室形态、大小正常], present: ["{side}侧脑室增宽，后角宽约1{n}mm", "{side}侧脑室扩张，三角区宽约1{n}mm"]}
  side: {left: [左侧], right: [右侧], both: [双侧]}
  callosum: {"-": [胼胝体形态正常, 胼胝体未见异常, 胼胝体显示清晰], present: [胼胝体缺如, 胼胝体发育不良]}
  septum: ["透明隔腔存在，宽约{n}mm", 透明隔腔未见增宽, 透明隔腔变窄]
  fossa: ["后颅窝池未见增宽", "后颅窝池宽约{n}mm", "{cisterna}", "{cyst}"]
  cisterna: {present: ["后颅窝池增宽，约1{n}mm"]}
  cyst: {present: ["后颅窝可见蛛网膜囊肿，大小约1{n}mm×{n}mm"]}
  midline: {"-": [中线结构居中, 中线结构无移位], present: [中线结构向左移位]}
shared:
  n: ["1", "2", "3", "4", "5", "6", "7", "8", "9"]
  # Common names, two of which are also ordinary words.
  doctor: [王伟, 李娜, 高峰, 白云]
