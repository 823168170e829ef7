# How reports describe what they find. Model-written; docs/vocabulary.md explains the keys and credits the sources.
properties:
  shape:
    {en: [form, morphology], of: [lesion, opacity], de: [Form], fr: [forme], zh: [形态, 形状, 外形], values: {
      regular: {opposite: irregular, de: [regelmäßig], fr: [régulier], zh: [规则, 规整, 尚 规则|规整, 较 规则|规整]},
      round: {en: [rounded, spherical], de: [rund, rundlich], fr: [rond, arrondi], zh: [圆形, 类圆形]},
      oval: {en: [ovoid, elliptical], de: [oval, ovalär], fr: [ovale, ovalaire], zh: [椭圆形, 卵圆形]},
      irregular: {en: [irregularly shaped], de: [unregelmäßig, irregulär], fr: [irrégulier], zh: [不规则, 不规整, 欠规则, 欠规整, 不 甚|太 规则|规整]},
      lobulated: {de: [lobuliert], fr: [lobulé], zh: [分叶状]},
      linear: {en: [bandlike, band like, streaky, curvilinear], de: [streifig], fr: [linéaire, en bande], zh: [条状, 条索状, 线状]},
      wedge-shaped: {en: [triangular], de: [keilförmig], fr: [triangulaire], zh: [楔形]}}}
  margin:
    {en: [border, edge, contour, boundary], of: [lesion, opacity], de: [Rand, Begrenzung, Kontur], fr: [contour, bord, limite], zh: [边界, 边缘, 分界], values: {
      circumscribed: {en: [well defined|circumscribed|demarcated|marginated|delineated, sharply defined|demarcated|marginated, sharp, clear], opposite: indistinct, de: [scharf begrenzt, umschrieben], fr: [circonscrit, bien limité|délimité], zh: [清晰, 界清, 清楚, 尚清, 较清, 清, 尚清晰, 较清晰]},
      smooth: {en: [regular], opposite: irregular, de: [glatt begrenzt|], fr: [régulier, lisse], zh: [光整, 光滑, 规整, 规则]},
      indistinct: {en: [ill|poorly defined, poorly circumscribed|marginated|demarcated, blurred, unclear], misspelt: [ill define], de: [unscharf begrenzt|], fr: [flou, indistinct, mal limité|délimité], zh: [不清, 界 不|欠 清, 不清晰, 不清楚, 欠清, 欠清晰, 欠清楚, 模糊, 不 甚|太 清 晰|楚|]},
      irregular: {de: [unregelmäßig, irregulär], fr: [irrégulier], zh: [不规则, 不规整, 不光整, 不光滑, 欠 规则|规整|光整|光滑, 毛糙]},
      lobulated: {en: [lobular, macrolobulated], de: [lobuliert, gelappt], fr: [lobulé, polylobé], zh: [分叶, 分叶状]},
      microlobulated: {en: [micro lobulated], de: [mikrolobuliert], fr: [microlobulé], zh: [微分叶, 微小分叶]},
      angular: {en: [angulated], fr: [anguleux], zh: [成角]},
      spiculated: {en: [spiculation, spicule, stellate, spiky], misspelt: [speculated], not: [speculated that|to], de: [spikuliert, Spiculae], fr: [spiculé], zh: [毛刺, 毛刺状, 蟹足]},
      obscured: {de: [überlagert], fr: [masqué], zh: [遮蔽]}}}
  orientation:
    {of: [mass, nodule], de: [Orientierung], fr: [orientation], zh: [方位, 纵横比], values: {
      parallel: {en: [wider than tall], opposite: not parallel, de: [parallel], fr: [parallèle], zh: [平行 位|生长|, 水平位, 纵横比小于1]},
      not parallel: {en: [taller than wide, nonparallel, non parallel, antiparallel], fr: [non parallèle], zh: [垂直位, 非平行, 不平行, 直立 状|生长, 纵横比 大于1|失调]}}}
  echogenicity:
    {en: [echo pattern], of: [lesion, liver, kidney, thyroid, pancreas], de: [Echogenität], fr: [échogénicité], zh: [回声], values: {
      anechoic: {en: [echo free, sonolucent], de: [echofrei], fr: [anéchogène], zh: [无回声, 液性暗区]},
      very hypoechoic: {en: [markedly hypoechoic], zh: [极低回声]},
      hypoechoic: {en: [hypoechogenic, echo poor, decreased|low|reduced echogenicity], opposite: hyperechoic, de: [echoarm], fr: [hypoéchogène], zh: [低回声, 偏低回声, 稍低回声, 弱回声, 回声 减低|偏低]},
      isoechoic: {de: [echogleich, isoechogen], fr: [isoéchogène], zh: [等回声, 中等回声]},
      hyperechoic: {en: [echogenic, hyperechogenic, increased|high echogenicity], de: [echoreich], fr: [hyperéchogène], zh: [高回声, 稍高回声, 强回声, 偏高回声, 偏强回声, 回声 增强|增高]},
      mixed echogenicity: {en: [mixed echoic], zh: [混合回声, 混合性回声]}}}
  texture:
    {en: [echotexture, homogeneity], of: [lesion, liver, thyroid, spleen, pancreas, uterus, prostate], de: [Binnenstruktur], fr: [échostructure], zh: [内部回声, 实质回声], values: {
      homogeneous: {en: [homogenous, uniform], opposite: heterogeneous, de: [homogen], fr: [homogène], zh: [均匀, 均质, 尚均匀]},
      heterogeneous: {en: [heterogenous, inhomogeneous, nonuniform], de: [inhomogen, heterogen], fr: [hétérogène], zh: [不均匀, 不均, 欠均匀, 欠均, 不均质]},
      coarse: {en: [coarsened], de: [vergröbert], zh: [增粗, 粗糙]}}}
  composition:
    {en: [consistency], of: [lesion], de: [Zusammensetzung], fr: [composition], zh: [成分, 结构, 性质], values: {
      solid: {opposite: cystic, de: [solide], fr: [solide, tissulaire], zh: [实性, 实质性]},
      cystic: {en: [fluid filled], de: [zystisch], fr: [kystique, liquidien], zh: [囊性]},
      mixed: {en: [mixed cystic and solid, solid and cystic, cystic and solid, complex cystic, partly|partially cystic], de: [gemischt, zystisch-solide], fr: [mixte], zh: [囊实性, 囊实 混合性|混合|, 混合性, 实性为主, 囊性为主]},
      spongiform: {fr: [spongiforme], zh: [海绵状, 海绵样]},
      part-solid: {en: [subsolid, semisolid, semi solid], de: [teilsolide, subsolide], zh: [部分实性, 亚实性, 混合磨玻璃]},
      ground-glass: {en: [groundglass, nonsolid, non solid], de: [Milchglas], fr: [verre dépoli], zh: [磨玻璃]},
      fat-containing: {en: [lipomatous], de: [fetthaltig], fr: [graisseux], zh: [含脂]},
      septated: {en: [septation, multiloculated, multilocular], de: [septiert], fr: [cloisonné], zh: [分隔, 多房]}}}
  density:
    {en: [attenuation], of: [lesion], de: [Dichte], fr: [densité], zh: [密度], values: {
      low density: {en: [hypodense, hypodensity, hypoattenuating, low attenuation, radiolucent], opposite: high density, de: [hypodens], fr: [hypodense], zh: [低密度, 稍低密度]},
      equal density: {en: [isodense, isoattenuating], de: [isodens], fr: [isodense], zh: [等密度]},
      high density: {en: [hyperdense, hyperdensity, hyperattenuating, high attenuation, dense], de: [hyperdens], fr: [hyperdense], zh: [高密度, 稍高密度]}}}
  signal:
    {en: [signal intensity], of: [lesion], de: [Signal], fr: [signal], zh: [信号], values: {
      hypointense: {en: [low|decreased signal, hypointensity], opposite: hyperintense, de: [hypointens], fr: [hyposignal], zh: [低信号, 稍低信号, 长T1, 短T2]},
      isointense: {en: [intermediate signal], de: [isointens], fr: [isosignal], zh: [等信号]},
      hyperintense: {en: [high|increased|bright signal, hyperintensity], de: [hyperintens], fr: [hypersignal], zh: [高信号, 稍高信号, 短T1, 长T2]},
      mixed signal: {zh: [混杂信号]}}}
  enhancement:
    {en: [enhancement pattern, contrast uptake], of: [lesion], de: [Kontrastmittelaufnahme, Anreicherung], fr: [rehaussement, prise de contraste], zh: [强化], values: {
      non-enhancing: {en: [nonenhancing], zh: [无强化]},
      homogeneous: {en: [homogenous, homogeneously, homogenously, uniform], opposite: heterogeneous, de: [homogen], fr: [homogène], zh: [均匀强化]},
      heterogeneous: {en: [heterogenous, heterogeneously, heterogenously, inhomogeneous], de: [inhomogen], fr: [hétérogène], zh: [不均匀强化]},
      rim: {en: [ring, peripheral], de: [randständig, ringförmig], fr: [annulaire], zh: [环形强化, 环状强化, 边缘强化]},
      clumped: {zh: [集簇状强化]},
      washout: {en: [wash out], de: [Auswaschen], fr: [lavage], zh: [快进快出, 廓清]}}}
  vascularity:
    {en: [blood|doppler|color flow], of: [lesion, thyroid], de: [Vaskularisation, Durchblutung], fr: [vascularisation], zh: [血流信号, 血流, 血供], values: {
      avascular: {de: [avaskulär], fr: [avasculaire], zh: [无血流]},
      hypovascular: {opposite: hypervascular, fr: [hypovasculaire], zh: [少许|少量|点状|稀疏 血流, 乏血供]},
      peripheral flow: {en: [peripheral vascularity], zh: [周边|环状|环绕 血流]},
      hypervascular: {en: [hyperemic, increased vascularity|flow], de: [hypervaskularisiert], fr: [hypervasculaire], zh: [血流 信号| 丰富|增多, 丰富血流, 富血供]}}}
  posterior features:
    {en: [posterior acoustic features], of: [lesion], zh: [后方回声], values: {
      shadowing: {en: [acoustic|posterior shadow, posterior attenuation], opposite: posterior enhancement, de: [Schallschatten], fr: [cône d'ombre, atténuation postérieure], zh: [声影, 后方 回声| 衰减]},
      posterior enhancement: {en: [acoustic enhancement, through transmission], de: [Schallverstärkung], fr: [renforcement postérieur], zh: [后方回声增强]}}}
  echogenic foci:
    {of: [nodule, mass], zh: [局灶性强回声], values: {
      punctate echogenic foci: {zh: [点状强回声, 细点状强回声]},
      coarse echogenic foci: {zh: [强回声 斑|团|灶]},
      comet-tail artifact: {en: [comet tail], fr: [queue de comète], zh: [彗星尾, 彗尾]},
      rim calcification: {en: [peripheral calcification], zh: [周边|环状|弧形 钙化]},
      halo: {de: [Halo], fr: [halo], zh: [声晕, 晕环]}}}
  calcification type:
    {en: [calcification morphology], of: [calcification], values: {
      punctate: {en: [punctiform], misspelt: [punctuate], de: [punktförmig], fr: [punctiforme], zh: [点状]},
      amorphous: {de: [amorph], fr: [amorphe], zh: [无定形]},
      pleomorphic: {en: [polymorphic], de: [pleomorph], fr: [polymorphe], zh: [多形性]},
      fine linear: {en: [casting, branching], zh: [细线样]},
      coarse: {en: [popcorn], misspelt: [course], de: [grobschollig], fr: [grossier], zh: [粗大]},
      eggshell: {en: [egg shell, lucent centered], zh: [蛋壳样]},
      dystrophic: {fr: [dystrophique]},
      vascular: {fr: [vasculaire]}}}
  calcification distribution:
    {of: [calcification], values: {
      clustered: {en: [grouped, cluster], de: [gruppiert], fr: [groupé, en foyer], zh: [簇状, 成簇]},
      linear: {de: [linear], fr: [linéaire], zh: [线样]},
      segmental: {de: [segmental], fr: [segmentaire], zh: [段样]},
      regional: {de: [regional], fr: [régional], zh: [区域性]},
      scattered: {en: [diffuse], de: [verstreut], fr: [épars], zh: [散在]}}}
  distribution:
    {en: [extent], de: [Verteilung], fr: [distribution], zh: [分布], values: {
      focal: {en: [localized], opposite: diffuse, de: [fokal], fr: [focal, localisé], zh: [局灶性, 局限性]},
      multifocal: {de: [multifokal], fr: [multifocal], zh: [多灶性]},
      patchy: {de: [fleckig], zh: [斑片状]},
      segmental: {en: [subsegmental], de: [segmental], fr: [segmentaire], zh: [节段性]},
      regional: {zh: [区域性]},
      diffuse: {en: [widespread, generalized], misspelt: [defuse], de: [diffus], fr: [diffus], zh: [弥漫性, 弥漫]}}}
  breast density:
    {en: [breast composition], of: [breast], de: [Brustdichte], fr: [densité mammaire], zh: [腺体类型], values: {
      fatty: {en: [almost entirely fatty, predominantly fatty, low density], fr: [graisseux], zh: [脂肪型]},
      scattered fibroglandular: {en: [scattered areas of fibroglandular, fibrofatty, fibro fatty], zh: [散在纤维腺体型, 少量腺体型]},
      heterogeneously dense: {en: [heterogenously dense, moderate density], zh: [不均匀致密型, 多量腺体型]},
      extremely dense: {en: [very dense, high density], zh: [致密型, 极度致密型]}}}
  severity:
    {en: [degree, grade], de: [Schweregrad], fr: [sévérité], zh: [程度], values: {
      minimal: {en: [minimally], de: [minimal], fr: [minime], zh: [轻微]},
      mild: {en: [mildly, slight, slightly], opposite: severe, de: [gering, geringgradig, leicht], fr: [léger, discret], zh: [轻度]},
      moderate: {en: [moderately], de: [mäßig, mittelgradig], fr: [modéré], zh: [中度]},
      severe: {en: [severely, marked, markedly, advanced, high grade], misspelt: [sever], de: [schwer, hochgradig, ausgeprägt], fr: [sévère, marqué], zh: [重度, 严重]}}}
  amount:
    {en: [quantity], de: [Menge], fr: [abondance], values: {
      trace: {en: [tiny, minimal], de: [minimal], fr: [minime], zh: [微量]},
      small: {opposite: large, de: [klein, gering], fr: [petit, faible abondance], zh: [少量, 少许]},
      moderate: {en: [medium], de: [mäßig], fr: [moyenne abondance], zh: [中量, 中等量]},
      large: {en: [massive, big], de: [groß, ausgedehnt], fr: [volumineux, grande abondance], zh: [大量]}}}
  size:
    {en: [dimension], de: [Größe], fr: [taille], zh: [大小, 体积], values: {
      enlarged: {en: [enlargement], opposite: shrunken, de: [vergrößert], fr: [augmenté de taille|volume], zh: [增大, 肿大]},
      shrunken: {de: [verkleinert], fr: [diminué de taille|volume], zh: [缩小]}}}
  number:
    {en: [count, multiplicity], of: [lesion, fracture, infarct], de: [Anzahl], fr: [nombre], zh: [数目, 数量], values: {
      single: {en: [solitary], opposite: multiple, de: [solitär, einzeln], fr: [unique], zh: [单发, 单个]},
      multiple: {en: [several, numerous, innumerable], de: [multipel, mehrere], fr: [multiple, plusieurs], zh: [多发, 多个, 数个, 多枚, 数枚]}}}
  acuity:
    {en: [chronicity], values: {
      acute: {en: [recent], opposite: chronic, de: [akut, frisch], fr: [aigu, récent], zh: [急性, 新鲜]},
      subacute: {de: [subakut], fr: [subaigu], zh: [亚急性]},
      chronic: {en: [old, remote, healed, longstanding], de: [chronisch, alt], fr: [chronique, ancien], zh: [慢性, 陈旧性, 陈旧]}}}
  change:
    {en: [interval change, evolution], de: [Verlauf], fr: [évolution], zh: [变化], values: {
      new: {de: [neu], fr: [nouveau], zh: [新发, 新增]},
      stable: {en: [unchanged], de: [unverändert, konstant], fr: [stable, inchangé], zh: [相仿, 无明显变化]},
      increased: {en: [worsened, worse, larger, progressed], opposite: decreased, de: [progredient, zunehmend], fr: [majoré], zh: [较前 增大|增多, 进展]},
      decreased: {en: [improved, smaller, resolving], de: [regredient, rückläufig], fr: [diminué, en régression], zh: [较前 缩小|减少, 好转]}}}
  side:
    {en: [laterality], de: [Seite], fr: [côté], zh: [侧别], values: {
      left: {opposite: right, de: [links], fr: [gauche], zh: [左, 左侧]},
      right: {de: [rechts], fr: [droit], zh: [右, 右侧]},
      bilateral: {en: [bilaterally], de: [beidseits, beidseitig], fr: [bilatéral], zh: [双侧, 两侧]}}}
  quadrant:
    {of: [breast], de: [Quadrant], fr: [quadrant], zh: [象限], values: {
      upper outer: {en: [UOQ], de: [oben außen], fr: [supéro-externe], zh: [外上]},
      upper inner: {en: [UIQ], de: [oben innen], fr: [supéro-interne], zh: [内上]},
      lower outer: {en: [LOQ], de: [unten außen], fr: [inféro-externe], zh: [外下]},
      lower inner: {en: [LIQ], de: [unten innen], fr: [inféro-interne], zh: [内下]}}}
  displacement:
    {of: [fracture], de: [Dislokation], fr: [déplacement], values: {
      nondisplaced: {en: [non displaced, undisplaced], opposite: displaced, de: [undisloziert], fr: [non déplacé], zh: [无移位]},
      displaced: {de: [disloziert], fr: [déplacé], zh: [移位, 错位]},
      comminuted: {de: [mehrfragmentär], fr: [comminutif], zh: [粉碎性]},
      impacted: {de: [eingestaucht], fr: [engrené], zh: [嵌插]}}}
  thickness of tear:
    {of: [tear], values: {
      partial thickness: {en: [partial], opposite: full thickness, de: [partiell], fr: [partiel], zh: [部分]},
      full thickness: {en: [complete], de: [komplett], fr: [transfixiant], zh: [全层, 完全]}}}
  presentation:
    {en: [fetal lie|position], of: [fetus], zh: [胎位], values: {
      cephalic: {en: [vertex], de: [Schädellage], fr: [céphalique], zh: [头位]},
      breech: {de: [Beckenendlage], fr: [siège], zh: [臀位]},
      transverse lie: {de: [Querlage], zh: [横位]}}}
