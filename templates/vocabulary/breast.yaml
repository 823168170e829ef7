# The breast. Model-written; docs/vocabulary.md explains the keys and credits the sources.
anatomy:
  breast: {beside: [], en: [mammary, breast parenchyma|tissue, fibroglandular|fibro_glandular tissue], de: [Mamma, Brust, Drüsengewebe], fr: [sein, mammaire], zh: [乳腺, 乳房, 左乳, 右乳, 双乳]}
  nipple: {en: [areola, retroareolar, subareolar, periareolar], in: breast, de: [Mamille], fr: [mamelon], zh: [乳头, 乳晕]}
  mammary duct: {en: [lactiferous|milk duct, intraductal], in: breast, de: [Milchgang], fr: [canal galactophore], zh: [乳腺导管, 乳管]}
  axilla: {en: [axillary], in: breast, de: [Axilla, axillär], fr: [aisselle, axillaire], zh: [腋窝, 腋下]}
  pectoral muscle: {en: [pectoralis], in: breast, de: [Pektoralis], fr: [muscle pectoral], zh: [胸大肌]}

findings:
  breast mass: {en: [breast lump], is: mass, in: breast, short: [mass], de: [Mammaherd], fr: [masse mammaire], zh: [乳腺 肿块|肿物]}
  breast cyst: {is: cyst, in: breast, short: [cyst], de: [Mammazyste], fr: [kyste mammaire], zh: [乳腺囊肿]}
  complicated cyst: {is: breast cyst, zh: [复杂囊肿]}
  clustered microcysts: {en: [microcyst], is: breast cyst, zh: [簇状 小|微 囊肿]}
  fibroadenoma: {is: [breast mass, tumor], de: [Fibroadenom], fr: [fibroadénome, adénofibrome], zh: [纤维腺瘤, 纤维瘤]}
  phyllodes tumor: {is: [breast mass, tumor], zh: [叶状肿瘤]}
  intraductal papilloma: {en: [papilloma], is: tumor, in: mammary duct, de: [Papillom], fr: [papillome], zh: [导管内乳头状瘤]}
  breast cancer: {en: [breast|mammary carcinoma], is: cancer, in: breast, covers: [ductal|lobular carcinoma, [ductal carcinoma in situ, DCIS]], de: [Mammakarzinom], fr: [cancer du sein], zh: [乳腺癌]}
  non-mass enhancement: {en: [nonmass|non_mass like| enhancement, NME], is: lesion, in: breast, fr: [rehaussement sans masse], zh: [非肿块 样| 强化]}
  enhancing focus: {en: [focus of enhancement], is: lesion, in: breast, zh: [点状强化]}
  architectural distortion: {en: [distortion], in: breast, de: [Architekturstörung], fr: [distorsion architecturale], zh: [结构扭曲, 结构紊乱]}
  asymmetry: {en: [asymmetric density], in: breast, covers: [focal|global|developing asymmetry], de: [Asymmetrie], fr: [asymétrie], zh: [不对称]}
  duct ectasia: {en: [ductal ectasia, dilated mammary|retroareolar|subareolar duct], is: dilatation, in: mammary duct, de: [Duktektasie], fr: [ectasie canalaire], zh: [导管扩张]}
  fibrocystic change: {en: [fibrocystic disease, fibroadenosis], in: breast, covers: [adenosis], de: [Mastopathie], fr: [mastopathie], zh: [乳腺增生, 腺病]}
  fat necrosis: {is: necrosis, covers: [oil cyst], de: [Fettgewebsnekrose], fr: [cytostéatonécrose], zh: [脂肪坏死]}
  radial scar: {en: [complex sclerosing lesion], in: breast}
  atypical hyperplasia: {abbr: [ADH, ALH], in: breast, covers: [atypical ductal|lobular hyperplasia], zh: [不典型增生]}
  lobular carcinoma in situ: {en: [LCIS], in: breast}
  pseudoangiomatous stromal hyperplasia: {en: [PASH], in: breast}
  milk of calcium: {is: calcification, de: [Kalkmilch], fr: [lait calcique]}
  accessory breast tissue: {en: [axillary|ectopic breast tissue], in: breast, lasts: true, zh: [副乳]}
  mastitis: {is: inflammation, in: breast, de: [Mastitis], fr: [mastite], zh: [乳腺炎]}
  galactocele: {is: breast cyst, zh: [积乳囊肿]}
  gynecomastia: {in: breast, de: [Gynäkomastie], fr: [gynécomastie], zh: [男性乳腺发育], codes: ["OIFM:OIFM_MGB_789280"]}
  nipple retraction: {en: [retracted|inverted nipple, nipple inversion], in: nipple, de: [Mamillenretraktion], fr: [rétraction du mamelon], zh: [乳头 内陷|凹陷]}
  skin retraction: {en: [skin dimpling|tethering], in: breast, fr: [rétraction cutanée], zh: [皮肤凹陷]}
  trabecular thickening: {is: thickening, in: breast}
  intramammary lymph node: {en: [intramammary node, IMLN], is: lymph node, in: breast, fr: [ganglion intramammaire], zh: [乳内淋巴结]}
  axillary lymphadenopathy: {en: [axillary adenopathy], is: lymphadenopathy, in: axilla, fr: [adénopathie axillaire], zh: [腋窝淋巴结肿大]}
  implant rupture: {in: breast, covers: [intracapsular|extracapsular rupture], zh: [假体破裂]}

devices:
  breast implant: {en: [breast prosthesis|augmentation], is: prosthesis, in: breast, short: [implant], covers: [silicone|saline implant, tissue expander], de: [Brustimplantat], fr: [prothèse mammaire], zh: [乳腺假体], codes: ["OIFM:OIFM_MGB_654936"]}
  biopsy marker: {en: [biopsy|marker clip, tissue marker], in: breast, de: [Markierungsclip], zh: [标记夹]}

procedures:
  mastectomy: {is: resection, in: breast, de: [Mastektomie, Ablatio mammae], fr: [mastectomie], zh: [乳房|乳腺 切除], codes: ["OIFM:OIFM_MGB_089921"]}
  lumpectomy: {en: [breast conserving|conservation surgery], is: resection, in: breast, de: [brusterhaltende Therapie], fr: [tumorectomie], zh: [保乳]}
  axillary dissection: {en: [axillary lymph| node|nodal dissection], in: axilla, fr: [curage axillaire], zh: [腋窝淋巴结清扫], codes: ["OIFM:OIFM_MGB_095083"]}
