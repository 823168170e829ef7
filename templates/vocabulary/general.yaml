# What can be found anywhere in the body. Model-written; docs/vocabulary.md explains the keys and credits the sources.
anatomy:
  bones: {en: [bone, osseous structures|, bony structures|thorax|, skeleton, skeletal], de: [Knochen, Skelett, ossär, knöchern], fr: [os, osseux, squelette], zh: [骨, 骨质, 骨骼]}
  bone marrow: {en: [marrow], in: bones, de: [Knochenmark], fr: [moelle osseuse], zh: [骨髓]}
  joint: {en: [articular, joint space], in: bones, de: [Gelenk], fr: [articulation, articulaire], zh: [关节]}
  cartilage: {en: [chondral, cartilaginous], in: joint, de: [Knorpel], fr: [cartilage], zh: [软骨]}
  ligament: {en: [ligamentous], in: joint, de: [Band, Ligament], fr: [ligament], zh: [韧带]}
  vessels: {en: [blood vessel, vascular, vasculature], de: [Gefäße, vaskulär], fr: [vaisseaux, vasculaire], zh: [血管]}
  artery: {en: [arterial], in: vessels, de: [Arterie], fr: [artère, artériel], zh: [动脉]}
  vein: {en: [venous], in: vessels, de: [Vene], fr: [veine, veineux], zh: [静脉]}
  aorta: {en: [aortic], in: artery, de: [Aorta, aortal], fr: [aorte, aortique], zh: [主动脉]}
  soft tissues: {de: [Weichteile], fr: [parties molles, tissus mous], zh: [软组织]}
  skin: {en: [cutaneous, dermal, subcutaneous tissue|fat|], in: soft tissues, de: [Haut, Kutis, subkutan], fr: [peau, cutané], zh: [皮肤, 皮下]}
  muscle: {en: [muscular, musculature, intramuscular], in: soft tissues, de: [Muskel, Muskulatur], fr: [muscle, musculaire], zh: [肌肉]}
  tendon: {en: [tendinous], in: soft tissues, de: [Sehne], fr: [tendon], zh: [肌腱]}
  nerve: {in: soft tissues, de: [Nerv], fr: [nerf], zh: [神经]}
  lymphatic system: {en: [lymphatic, nodal], de: [Lymphsystem], fr: [système lymphatique], zh: [淋巴系统]}
  lymph node hilum: {en: [fatty hilum], in: lymphatic system, zh: [淋巴门]}

findings:
  # Lesions
  lesion: {en: [focal lesion], de: [Läsion, Herd, Herdbefund], fr: [lésion], zh: [病灶, 病变]}
  mass: {en: [mass lesion, space occupying lesion|process, tumor, neoplasm], is: lesion, not: [mass effect, non mass, nonmass, body mass index, low bone mass, c1|c2 lateral mass, lateral mass screw|fracture, left ventricular mass, tumor marker, lateral mass of the| c1|c2|atlas, muscle mass], suggests: tumor, de: [Raumforderung, Tumor], fr: [masse, tumeur, processus expansif], zh: [肿块, 肿物, 包块, 占位, 占位性病变, 团块], zh not: [占位效应, 非肿块], fr not: [effet de masse, masse musculaire|latérale|corporelle], de not: [Tumormarker]}
  nodule: {en: [nodular opacity|density|lesion], is: lesion, covers: [micronodule], de: [Knoten, Rundherd, Nodulus], fr: [nodule, micronodule], zh: [结节], de not: [Lymphknoten], zh not: [结节性硬化, 坐骨|肱骨大|胫骨|主动脉 结节]}
  cyst: {en: [cystic lesion], is: lesion, de: [Zyste], fr: [kyste], zh: [囊肿]}
  polyp: {en: [polypoid lesion|mass, polyposis], is: lesion, de: [Polyp], fr: [polype], zh: [息肉]}
  tumor: {en: [neoplasm, neoplasia, neoplastic process|disease|lesion], is: lesion, not: [tumor marker], de: [Tumor, Neoplasie], fr: [tumeur, néoplasie], zh: [肿瘤], de not: [Tumormarker]}
  cancer: {en: [malignancy, carcinoma, malignant tumor|neoplasm|lesion|mass|disease], is: tumor, covers: [adenocarcinoma], de: [Karzinom, Malignom, Krebs], fr: [cancer, carcinome], zh: [癌, 恶性肿瘤]}
  metastasis: {en: [metastatic disease|lesion|deposit|spread|, mets, secondary deposit], is: cancer, de: [Metastase, Filiae, Metastasierung], fr: [métastase, lésion|localisation secondaire], zh: [转移瘤, 转移灶, 转移]}
  lymphoma: {is: cancer, de: [Lymphom], fr: [lymphome], zh: [淋巴瘤]}
  sarcoma: {is: [cancer, mass], covers: [liposarcoma, leiomyosarcoma, osteosarcoma, chondrosarcoma, rhabdomyosarcoma], de: [Sarkom], fr: [sarcome], zh: [肉瘤]}
  adenoma: {is: [tumor, mass], de: [Adenom], fr: [adénome], zh: [腺瘤]}
  lipoma: {is: [tumor, mass], de: [Lipom], fr: [lipome], zh: [脂肪瘤], codes: ["OIFM:OIFM_MGB_269106"]}
  hemangioma: {is: tumor, de: [Hämangiom], fr: [hémangiome, angiome], zh: [血管瘤], codes: ["OIFM:OIFM_GMTS_025779", "GAMUTS:25779"]}
  hamartoma: {is: [tumor, mass], de: [Hamartom], fr: [hamartome], zh: [错构瘤]}
  teratoma: {is: [tumor, mass], de: [Teratom], fr: [tératome], zh: [畸胎瘤]}
  nerve sheath tumor: {is: [tumor, mass], covers: [[schwannoma, neurinoma], neurofibroma], de: [Schwannom, Neurinom], fr: [schwannome, neurinome], zh: [神经鞘瘤]}
  paraganglioma: {is: [tumor, mass], covers: [glomus|carotid_body tumor]}
  neuroendocrine tumor: {is: [tumor, mass], covers: [carcinoid, insulinoma], zh: [神经内分泌肿瘤]}
  granuloma: {en: [granulomata, granulomatous disease|infection|process|change|calcification|sequela], is: lesion, lasts: true, de: [Granulom], fr: [granulome], zh: [肉芽肿]}
  stone: {en: [calculus, lithiasis, concretion], is: lesion, de: [Konkrement, Stein], fr: [calcul, lithiase], zh: [结石], fr not: [calcul du score|volume]}
  calcification: {en: [calcified, calcific, calcinosis, calcium deposit], is: lesion, lasts: true, de: [Verkalkung, Kalk, Kalzifikation, verkalkt], fr: [calcification, calcifié], zh: [钙化]}
  microcalcification: {en: [micro calcification, microcalcific], is: calcification, de: [Mikrokalk, Mikroverkalkung], fr: [microcalcification], zh: [微钙化, 微小钙化]}
  macrocalcification: {en: [macro calcification], is: calcification, de: [Makrokalk], fr: [macrocalcification], zh: [粗大钙化]}
  fluid collection: {en: [collection], is: lesion, de: [Verhalt, Flüssigkeitsansammlung, Flüssigkeitskollektion], fr: [collection], zh: [包裹性积液, 液体积聚]}
  abscess: {misspelt: [abcess], en: [rim|peripherally|ring enhancing fluid| collection, infected|purulent fluid| collection], is: [fluid collection, infection], apart: [rim_enhancing|peripherally_enhancing + collection], covers: [microabscess], de: [Abszess], fr: [abcès], zh: [脓肿]}
  seroma: {is: fluid collection, de: [Serom], fr: [sérome], zh: [血清肿]}
  complex fluid collection: {en: [loculated|complex|organized|walled_off fluid| collection], is: fluid collection, suggests: abscess}
  lymphocele: {is: fluid collection, de: [Lymphozele], fr: [lymphocèle]}
  ulcer: {en: [ulceration], de: [Ulkus], fr: [ulcère], zh: [溃疡]}
  diverticulum: {de: [Divertikel], fr: [diverticule], zh: [憩室]}
  lymph node: {en: [node], is: lesion, in: lymphatic system, not: [schmorl|schmorl's|sinus|av|heberden node], de: [Lymphknoten], fr: [ganglion], zh: [淋巴结], fr not: [ganglion de Gasser]}
  lymphadenopathy: {en: [adenopathy, enlarged|pathologic|pathological|bulky lymph| node, lymph_node|nodal enlargement, nodal mass, lymphadenomegaly], apart: [lymph_node|nodes + enlarged|enlargement, lymph_node|nodes + necrotic|pathologic|bulky|matted], is: lymph node, covers: [nodal metastasis, [necrotic lymph| node]], de: [Lymphadenopathie, Lymphknotenvergrößerung, vergrößerte Lymphknoten], fr: [adénopathie, adénomégalie], zh: [淋巴结 肿大|增大, 肿大|增大 淋巴结, 肿大的淋巴结]}
  prominent lymph node: {en: [borderline lymph| node], apart: [prominent + lymph_node], is: lymph node, suggests: lymphadenopathy}

  # Blood and vessels
  hemorrhage: {en: [bleed, bleeding, hemorrhagic, blood products, acute blood], not: [non hemorrhagic, bleeding time|disorder], de: [Blutung, Einblutung, Hämorrhagie], fr: [hémorragie, saignement, hémorragique], zh: [出血, 积血]}
  hematoma: {is: hemorrhage, de: [Hämatom], fr: [hématome], zh: [血肿]}
  active extravasation: {en: [contrast extravasation, extravasation of contrast, contrast blush], de: [Kontrastmittelaustritt], fr: [extravasation]}
  ischemia: {en: [ischemic], de: [Ischämie], fr: [ischémie], zh: [缺血]}
  infarct: {en: [infarction], lasts: true, misspelt: [infract, infraction], not: [freiberg|freiberg's infraction], de: [Infarkt], fr: [infarctus], zh: [梗死, 梗塞]}
  necrosis: {en: [necrotic], de: [Nekrose], fr: [nécrose], zh: [坏死]}
  thrombosis: {en: [thrombus, clot, thrombosed], in: vessels, de: [Thrombose, Thrombus], fr: [thrombose, thrombus], zh: [血栓]}
  embolism: {en: [embolus, thromboembolism], in: vessels, de: [Embolie], fr: [embolie], zh: [栓塞]}
  aneurysm: {en: [aneurysmal dilatation|dilation|enlargement|], in: vessels, not: [aneurysmal bone cyst], de: [Aneurysma], fr: [anévrisme, anévrysme], zh: [动脉瘤]}
  pseudoaneurysm: {en: [false aneurysm], in: vessels, de: [Pseudoaneurysma, Aneurysma spurium], fr: [faux anévrisme], zh: [假性动脉瘤]}
  dissection: {en: [intimal|dissection flap], in: vessels, not: [node|nodal|neck|axillary|blunt|sharp dissection], de: [Dissektion], fr: [dissection], zh: [夹层], de not: [Neck Dissektion, Lymphknotendissektion, Axilladissektion]}
  atherosclerosis: {en: [atherosclerotic disease|change|plaque|, atheroma, atheromatous plaque|disease|, arteriosclerosis], in: artery, lasts: true, covers: [[soft|noncalcified plaque]], de: [Atherosklerose, Arteriosklerose, Gefäßsklerose], fr: [athérome, athéromatose, athérosclérose], zh: [动脉硬化, 粥样硬化, 斑块], codes: ["OIFM:OIFM_GMTS_022519", "GAMUTS:22519"]}
  vascular calcification: {en: [arterial|atherosclerotic calcification, calcified plaque], is: atherosclerosis, de: [Gefäßverkalkung], fr: [calcification vasculaire], zh: [血管钙化]}
  occlusion: {en: [occluded], in: vessels, de: [Verschluss, Okklusion], fr: [occlusion], zh: [闭塞]}
  vascular malformation: {in: vessels, de: [Gefäßmalformation], fr: [malformation vasculaire], zh: [血管畸形], codes: ["OIFM:OIFM_GMTS_022554", "GAMUTS:22554"]}
  arteriovenous malformation: {en: [AVM], is: vascular malformation, fr: [malformation artérioveineuse], zh: [动静脉畸形]}
  arteriovenous fistula: {en: [av fistula], is: fistula, in: vessels, zh: [动静脉瘘], codes: ["OIFM:OIFM_GMTS_022520", "GAMUTS:22520"]}
  varices: {en: [varix, varicosity, varicose vein], in: vein, de: [Varizen], fr: [varices], zh: [静脉曲张]}
  vasculitis: {is: inflammation, in: vessels, covers: [arteritis, aortitis], de: [Vaskulitis], fr: [vascularite], zh: [血管炎]}
  aortic aneurysm: {is: aneurysm, in: aorta, de: [Aortenaneurysma], fr: [anévrisme aortique], zh: [主动脉瘤], codes: ["OIFM:OIFM_GMTS_014057", "GAMUTS:14057"]}
  aortic dissection: {is: dissection, in: aorta, de: [Aortendissektion], fr: [dissection aortique], zh: [主动脉夹层], codes: ["OIFM:OIFM_MSFT_573630"]}
  intramural hematoma: {is: hematoma, in: aorta, zh: [壁内血肿]}
  aortic ectasia: {en: [ectatic|dilated aorta, aortic dilation|dilatation], in: aorta, suggests: aortic aneurysm, with: [dilated|dilatation|dilation], de: [Aortenektasie], fr: [ectasie aortique], zh: [主动脉增宽], codes: ["OIFM:OIFM_OIDM_787784"]}
  aortic calcification: {en: [aortic atherosclerosis, calcified|atherosclerotic aorta], is: [vascular calcification, calcification], in: aorta, with: [calcified|calcification|atherosclerotic], de: [Aortensklerose], fr: [calcification aortique], zh: [主动脉 壁| 钙化], codes: ["OIFM:OIFM_OIDM_847217"]}
  endoleak: {in: aorta, de: [Endoleak], fr: [endofuite], zh: [内漏]}

  # Fluid, inflammation and injury
  edema: {en: [edematous], de: [Ödem], fr: [œdème], zh: [水肿]}
  effusion: {de: [Erguss], fr: [épanchement], zh: [积液]}
  anasarca: {en: [body wall edema], is: edema, in: soft tissues, de: [Anasarka], fr: [anasarque]}
  swelling: {en: [swollen], de: [Schwellung], fr: [tuméfaction], zh: [肿胀]}
  soft tissue swelling: {is: swelling, in: soft tissues, en: [subcutaneous swelling, soft_tissue|subcutaneous edema], with: [swelling|swollen], covers: [scalp|periorbital|facial swelling], de: [Weichteilschwellung], zh: [软组织肿胀], fr: [tuméfaction des parties molles], codes: ["OIFM:OIFM_OIDM_696759"]}
  inflammation: {en: [inflammatory change|process|, inflamed], de: [Entzündung], fr: [inflammation], zh: [炎症, 炎性]}
  infection: {en: [infectious process|], de: [Infektion, Infekt], fr: [infection], zh: [感染]}
  cellulitis: {is: infection, in: soft tissues, fr: [cellulite], zh: [蜂窝织炎]}
  necrotizing fasciitis: {is: infection, in: soft tissues, covers: [[fournier|fournier's gangrene]], zh: [坏死性筋膜炎]}
  myositis: {is: inflammation, in: muscle, not: [myositis ossificans], covers: [pyomyositis], de: [Myositis], fr: [myosite], zh: [肌炎]}
  phlegmon: {en: [phlegmonous], is: inflammation, de: [Phlegmone], fr: [phlegmon]}
  fat stranding: {en: [stranding], suggests: inflammation, de: [Fettgewebsimbibierung], fr: [infiltration de la graisse]}
  fistula: {en: [fistulous tract|communication, sinus tract], de: [Fistel], fr: [fistule], zh: [瘘]}
  perforation: {en: [perforated], de: [Perforation], fr: [perforation], zh: [穿孔]}
  contusion: {en: [bruise], is: injury, de: [Kontusion, Prellung], fr: [contusion], zh: [挫伤]}
  injury: {en: [trauma, traumatic injury|change], not: [acute kidney injury], de: [Verletzung, Traumafolge], fr: [lésion traumatique], zh: [损伤]}
  laceration: {is: injury, de: [Lazeration], fr: [lacération], zh: [裂伤]}
  tear: {en: [rupture, disruption, torn, disrupted], is: injury, de: [Riss, Ruptur], fr: [rupture, déchirure], zh: [撕裂, 断裂], de not: [Umriss]}
  scar: {en: [scarring, cicatricial change], lasts: true, de: [Narbe, narbig], fr: [cicatrice, cicatriciel], zh: [瘢痕]}
  fibrosis: {en: [fibrotic change|], lasts: true, not: [cystic fibrosis], de: [Fibrose], fr: [fibrose], zh: [纤维化], de not: [zystische Fibrose]}
  foreign body: {en: [foreign object, metallic fragment], lasts: true, covers: [[bullet fragment|, shrapnel, ballistic fragment]], de: [Fremdkörper], fr: [corps étranger], zh: [异物]}
  subcutaneous emphysema: {en: [subcutaneous|soft_tissue air|gas, soft_tissue|surgical|chest_wall emphysema], in: soft tissues, de: [Weichteilemphysem, Hautemphysem], fr: [emphysème sous-cutané], zh: [皮下 气肿|积气], codes: ["OIFM:OIFM_OIDM_755361"]}
  epidermal inclusion cyst: {en: [sebaceous cyst], is: cyst, in: skin, de: [Atherom], zh: [表皮样囊肿, 皮脂腺囊肿], codes: ["OIFM:OIFM_MGB_603715"]}
  skin thickening: {en: [thickened skin], in: skin, de: [Hautverdickung, Kutisverdickung], fr: [épaississement cutané], zh: [皮肤增厚]}

  # Size and calibre
  stenosis: {en: [narrowing, stricture, stenotic], not: [narrow based|gait, disc|disk|joint space narrowing], opposite: dilatation, de: [Stenose, Einengung], fr: [sténose, rétrécissement], zh: [狭窄]}
  dilatation: {en: [dilation, dilated, ectasia, ectatic], de: [Dilatation, Erweiterung, Ektasie], fr: [dilatation], zh: [扩张]}
  obstruction: {en: [obstructed], de: [Obstruktion], fr: [obstruction], zh: [梗阻]}
  atrophy: {en: [atrophic], opposite: hypertrophy, lasts: true, de: [Atrophie], fr: [atrophie], zh: [萎缩]}
  hypertrophy: {en: [hypertrophic, hypertrophied], de: [Hypertrophie], fr: [hypertrophie], zh: [肥大, 肥厚]}
  thickening: {en: [thickened], opposite: thinning, de: [Verdickung], fr: [épaississement], zh: [增厚]}
  thinning: {en: [thinned], de: [Ausdünnung], fr: [amincissement], zh: [变薄]}
  hernia: {not: [disc|disk|uncal|subfalcine|tonsillar|transtentorial|brain herniation, herniated disc|disk|nucleus], de: [Hernie, Leistenbruch, Nabelbruch, Narbenbruch], fr: [hernie], zh: [疝], fr not: [hernie discale], de not: [Diskushernie], zh not: [脑疝]}
  mass effect: {de: [raumfordernde Wirkung, Masseneffekt], fr: [effet de masse], zh: [占位效应]}
  abnormal enhancement: {en: [pathologic|pathological enhancement, enhancing lesion], de: [pathologische Anreicherung], fr: [prise de contraste anormale], zh: [异常强化]}
  increased uptake: {en: [hypermetabolic, hypermetabolism, fdg avid, increased|abnormal tracer|radiotracer|fdg| uptake], de: [Mehranreicherung], fr: [hyperfixation, hypermétabolisme], zh: [代谢增高, 摄取增高]}
  artifact: {en: [artefact], de: [Artefakt], fr: [artéfact], zh: [伪影]}

  # Bones and joints
  fracture: {en: [fx], in: bones, lasts: true, is: injury, misspelt: [facture, frature], de: [Fraktur, Bruch], fr: [fracture], zh: [骨折], de not: [Leistenbruch, Nabelbruch, Narbenbruch, Zwerchfellbruch, Durchbruch, Abbruch, Bruchsack, Bruchpforte, Bruchlücke], codes: ["OIFM:OIFM_OIDM_739317"]}
  pathologic fracture: {en: [pathological fracture], is: fracture, zh: [病理性骨折], codes: ["OIFM:OIFM_GMTS_025744", "GAMUTS:25744"]}
  stress fracture: {is: fracture, covers: [insufficiency|fatigue fracture], de: [Ermüdungsfraktur], fr: [fracture de fatigue]}
  avulsion fracture: {en: [chip fracture, bony|osseous avulsion], is: fracture, covers: [[segond fracture|avulsion]], zh: [撕脱骨折]}
  buckle fracture: {en: [torus fracture], is: fracture, covers: [greenstick fracture], de: [Wulstfraktur, Grünholzfraktur], zh: [青枝骨折]}
  physeal fracture: {en: [salter harris fracture|, growth plate fracture|injury], is: fracture, zh: [骨骺损伤]}
  periprosthetic fracture: {is: fracture, zh: [假体周围骨折]}
  malunion: {en: [malunited], in: bones, lasts: true, fr: [cal vicieux], zh: [畸形愈合]}
  malalignment: {en: [misalignment, abnormal alignment], in: bones, de: [Fehlstellung], fr: [désaxation]}
  ankylosis: {en: [ankylosed], in: joint, lasts: true, de: [Ankylose], fr: [ankylose], zh: [关节强直]}
  nonunion: {en: [non union, pseudarthrosis, pseudoarthrosis, ununited], in: bones, de: [Pseudarthrose], fr: [pseudarthrose], codes: ["OIFM:OIFM_GMTS_011722", "GAMUTS:11722"]}
  callus: {in: bones, de: [Kallus], fr: [cal osseux], zh: [骨痂]}
  dislocation: {en: [luxation], in: joint, is: injury, de: [Luxation], fr: [luxation], zh: [脱位]}
  subluxation: {en: [subluxed], in: joint, de: [Subluxation], fr: [subluxation], zh: [半脱位]}
  deformity: {in: bones, lasts: true, de: [Deformität, Deformierung], fr: [déformation], zh: [畸形]}
  degenerative change: {en: [degenerative disease|, degeneration], in: bones, lasts: true, de: [degenerative Veränderungen, degenerativ], fr: [remaniements dégénératifs, dégénératif], zh: [退行性 变|改变, 退变]}
  arthritis: {en: [arthritic change|, arthropathy], in: joint, lasts: true, de: [Arthritis], fr: [arthrite], zh: [关节炎], codes: ["OIFM:OIFM_GMTS_031479", "GAMUTS:31479"]}
  osteoarthritis: {en: [degenerative joint disease, DJD, osteoarthrosis, arthrosis, degenerative arthritis, osteoarthritic, tricompartmental|bicompartmental|compartment degenerative change|disease], abbr: [OA], is: [arthritis, degenerative change], in: joint, with: [degenerative change|disease], de: [Arthrose, Gonarthrose, Coxarthrose, Omarthrose], fr: [arthrose, gonarthrose, coxarthrose], zh: [骨关节炎, 骨性关节炎]}
  rheumatoid arthritis: {is: arthritis, de: [rheumatoide Arthritis], fr: [polyarthrite rhumatoïde], zh: [类风湿 性| 关节炎]}
  psoriatic arthritis: {is: arthritis, zh: [银屑病关节炎]}
  neuropathic arthropathy: {en: [charcot joint|foot|arthropathy], is: arthritis}
  septic arthritis: {en: [septic joint], is: [arthritis, infection]}
  gout: {en: [gouty, tophus], is: arthritis, de: [Gicht], fr: [goutte], zh: [痛风], codes: ["OIFM:OIFM_GMTS_008355", "GAMUTS:8355"]}
  chondrocalcinosis: {en: [CPPD], is: calcification, in: cartilage, de: [Chondrokalzinose], fr: [chondrocalcinose], codes: ["OIFM:OIFM_GMTS_012919", "GAMUTS:12919"]}
  osteophyte: {en: [spur, spurring, osteophytosis, osteophytic, spondylophyte], is: degenerative change, de: [Osteophyt, Spondylophyt], fr: [ostéophyte, ostéophytose], zh: [骨赘, 骨质增生, 骨刺]}
  joint space narrowing: {en: [joint space loss], in: joint, suggests: osteoarthritis, de: [Gelenkspaltverschmälerung], fr: [pincement articulaire], zh: [关节间隙 变窄|狭窄]}
  joint effusion: {en: [suprapatellar|knee|hip|elbow|ankle|shoulder|glenohumeral effusion, joint|suprapatellar fluid], is: effusion, in: joint, covers: [[hemarthrosis, lipohemarthrosis]], de: [Gelenkerguss], fr: [épanchement articulaire|intra-articulaire], zh: [关节 腔| 积液], codes: ["OIFM:OIFM_GMTS_012821", "GAMUTS:12821"]}
  erosion: {en: [erosive change], in: bones, de: [Erosion, Usur], fr: [érosion], zh: [侵蚀]}
  osteopenia: {en: [osteopenic, demineralization, demineralized, decreased|low|reduced bone mineral| density], opposite: osteosclerosis, in: bones, lasts: true, de: [Osteopenie, Kalksalzminderung], fr: [ostéopénie, déminéralisation], zh: [骨量减少]}
  osteoporosis: {en: [osteoporotic], is: osteopenia, de: [Osteoporose], fr: [ostéoporose], zh: [骨质疏松]}
  osteosclerosis: {en: [bony|osseous sclerosis], in: bones, covers: [subchondral|endplate sclerosis], de: [Osteosklerose], fr: [ostéocondensation], zh: [骨质硬化], codes: ["OIFM:OIFM_OIDM_974883"]}
  bone lesion: {en: [osseous|bony lesion], is: lesion, in: bones, de: [Knochenläsion], fr: [lésion osseuse], codes: ["OIFM:OIFM_OIDM_335347"]}
  lytic lesion: {en: [osteolytic lesion|, osteolysis, lytic, bone|bony|osseous destruction], is: bone lesion, opposite: sclerotic lesion, de: [Osteolyse], fr: [ostéolyse, lésion lytique], zh: [骨质破坏, 溶骨性], codes: ["OIFM:OIFM_GMTS_011246", "GAMUTS:11246"]}
  sclerotic lesion: {en: [osteoblastic lesion|, blastic lesion|, sclerotic focus], is: bone lesion, fr: [lésion condensante], zh: [成骨性]}
  bone island: {en: [enostosis], is: sclerotic lesion, de: [Kompaktainsel], fr: [îlot condensant], zh: [骨岛], codes: ["OIFM:OIFM_OIDM_029466"]}
  bone metastasis: {en: [osseous|bony|skeletal metastasis], is: [metastasis, bone lesion], in: bones, de: [Knochenmetastase], fr: [métastase osseuse], zh: [骨转移], codes: ["OIFM:OIFM_OIDM_897300"]}
  myeloma: {is: cancer, in: bones, covers: [plasmacytoma], de: [Myelom, Plasmozytom], fr: [myélome], zh: [骨髓瘤]}
  enchondroma: {is: [bone lesion, tumor], de: [Enchondrom], zh: [内生软骨瘤]}
  osteochondroma: {en: [exostosis], is: [bone lesion, tumor], de: [Osteochondrom], zh: [骨软骨瘤]}
  osteoma: {is: [bone lesion, tumor], de: [Osteom], fr: [ostéome]}
  fibrous dysplasia: {is: bone lesion}
  non-ossifying fibroma: {en: [nonossifying fibroma, fibrous cortical defect], is: bone lesion}
  bone cyst: {is: [bone lesion, cyst], in: bones, covers: [aneurysmal bone cyst, [unicameral|simple bone cyst]], de: [Knochenzyste], fr: [kyste osseux], zh: [骨囊肿]}
  giant cell tumor: {is: [tumor, mass], de: [Riesenzelltumor], zh: [巨细胞瘤]}
  ewing sarcoma: {en: [ewing's sarcoma], is: [sarcoma, bone lesion], in: bones}
  paget disease: {en: [paget's disease], in: bones, lasts: true}
  osteomyelitis: {is: infection, in: bones, de: [Osteomyelitis], fr: [ostéomyélite, ostéite], zh: [骨髓炎]}
  osteonecrosis: {en: [avascular|aseptic necrosis, AVN], is: necrosis, in: bones, covers: [bone infarct], de: [Osteonekrose, Knochennekrose], fr: [ostéonécrose], zh: [骨坏死, 缺血性坏死], codes: ["OIFM:OIFM_GMTS_010892", "GAMUTS:10892"]}
  periosteal reaction: {en: [periostitis], in: bones, de: [Periostreaktion], fr: [réaction périostée], zh: [骨膜反应]}
  bone marrow edema: {en: [marrow|bone edema, bone bruise|contusion], is: edema, in: bone marrow, de: [Knochenmarködem], fr: [œdème osseux], zh: [骨髓水肿]}
  heterotopic ossification: {en: [myositis ossificans], in: soft tissues, lasts: true}
  hardware loosening: {en: [loosening, periprosthetic lucency, hardware failure], in: bones, de: [Lockerung], fr: [descellement], zh: [松动]}

devices:
  catheter: {not: [shunt|epidural|intrathecal|drainage|pigtail|pleural|peritoneal catheter], de: [Katheter], fr: [cathéter], zh: [留置导管, 导管影, 置管]}
  drain: {en: [drainage catheter|tube, pigtail catheter|drain], de: [Drainage], fr: [drain], zh: [引流管]}
  stent: {en: [endoprosthesis], covers: [[stent graft, endograft]], de: [Stent], fr: [stent, endoprothèse], zh: [支架]}
  surgical clip: {en: [clip], covers: [staple, [suture material|line|]], de: [Clip, Klammernaht], fr: [clip, agrafe], zh: [金属夹, 手术夹]}
  embolization coil: {en: [coil mass|pack, endovascular coil], zh: [弹簧圈]}
  prosthesis: {en: [implant, prosthetic], de: [Prothese, Implantat], fr: [prothèse, implant], zh: [假体]}
  orthopedic hardware: {en: [hardware, fixation hardware|plate|device, internal fixation, ORIF], in: bones, covers: [screw, [intramedullary nail|rod], [kirschner|k wire], suture anchor], de: [Osteosynthese, Osteosynthesematerial], fr: [ostéosynthèse], zh: [内固定]}
  joint replacement: {en: [arthroplasty, joint prosthesis], is: prosthesis, in: joint, covers: [hemiarthroplasty], de: [Endoprothese, TEP], fr: [arthroplastie], zh: [关节置换]}
  neurostimulator: {en: [stimulator], de: [Neurostimulator], fr: [neurostimulateur]}

procedures:
  postoperative change: {en: [postsurgical|post_surgical|post_operative|postop|surgical change], de: [postoperative Veränderungen], fr: [remaniements postopératoires], zh: [术后改变]}
  resection: {en: [excision, resected], is: postoperative change, de: [Resektion], fr: [résection, exérèse], zh: [切除, 切除术后, 全切, 全切术后]}
  transplant: {en: [transplantation, allograft], de: [Transplantat], fr: [greffe, greffon], zh: [移植]}
  bypass graft: {en: [vascular graft], in: vessels, de: [Bypass], fr: [pontage], zh: [搭桥]}
  anastomosis: {is: postoperative change, de: [Anastomose], fr: [anastomose], zh: [吻合口]}
  radiation change: {en: [postradiation|post_radiation change, radiation fibrosis], zh: [放疗后改变]}
  ablation: {de: [Ablation], fr: [thermoablation], zh: [消融]}
  biopsy: {en: [fine needle aspiration, FNA], lasts: false, de: [Biopsie], fr: [biopsie], zh: [活检, 穿刺]}
