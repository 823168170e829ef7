# The chest. Model-written; docs/vocabulary.md explains the keys and credits the sources.
anatomy:
  chest: {beside: [spine, limbs], en: [thorax, thoracic, hemithorax, intrathoracic], de: [Thorax], fr: [thorax, thoracique], zh: [胸部, 胸廓]}
  lung: {en: [pulmonary, lung parenchyma|field], in: chest, de: [Lunge, pulmonal], fr: [poumon, pulmonaire], zh: [肺, 肺野]}
  upper lobe: {en: [upper lung|zone], abbr: [RUL, LUL], in: lung, covers: [lung apex], de: [Oberlappen, Oberfeld], fr: [lobe supérieur], zh: [上叶, 肺尖]}
  middle lobe: {abbr: [RML], in: lung, de: [Mittellappen], fr: [lobe moyen], zh: [中叶]}
  lingula: {en: [lingular], in: lung, de: [Lingula], fr: [lingula], zh: [舌段, 舌叶]}
  lower lobe: {en: [lower lung|zone, lung base], abbr: [RLL, LLL], in: lung, de: [Unterlappen, Unterfeld], fr: [lobe inférieur], zh: [下叶]}
  airways: {en: [tracheobronchial], in: chest, de: [Atemwege], fr: [voies aériennes], zh: [气道]}
  trachea: {en: [tracheal], in: airways, covers: [carina], de: [Trachea], fr: [trachée], zh: [气管]}
  bronchus: {en: [bronchial, endobronchial, peribronchial], in: airways, de: [Bronchus, Bronchien], fr: [bronche, bronchique], zh: [支气管]}
  pleura: {en: [pleural space|cavity|], in: chest, de: [Pleura], fr: [plèvre, pleural], zh: [胸膜, 胸腔]}
  costophrenic angle: {en: [costophrenic sulcus|recess|], in: pleura, de: [Randwinkel, Recessus], fr: [cul-de-sac pleural], zh: [肋膈角]}
  mediastinum: {en: [mediastinal contour|silhouette|], in: chest, de: [Mediastinum, mediastinal], fr: [médiastin, médiastinal], zh: [纵隔]}
  hilum: {en: [hilar, perihilar], in: chest, not: [fatty|renal|splenic|hepatic hilum], de: [Hilus, Hili], fr: [hile, hilaire], zh: [肺门]}
  thymus: {en: [thymic], in: mediastinum, de: [Thymus], fr: [thymus], zh: [胸腺]}
  esophagus: {en: [esophageal], in: mediastinum, covers: [gastroesophageal junction], de: [Ösophagus], fr: [œsophage], zh: [食管]}
  thoracic aorta: {in: mediastinum, covers: [[aortic arch|knob], aortic root, ascending|descending aorta], de: [Aortenbogen, thorakale Aorta], fr: [aorte thoracique], zh: [胸主动脉, 主动脉弓]}
  superior vena cava: {en: [SVC, cavoatrial junction], in: mediastinum, de: [obere Hohlvene], fr: [veine cave supérieure], zh: [上腔静脉]}
  pulmonary vessels: {en: [pulmonary vasculature|vascularity], in: chest, covers: [[pulmonary artery|trunk], pulmonary vein], de: [Lungengefäße, Pulmonalarterie], fr: [artère pulmonaire], zh: [肺动脉, 肺血管]}
  heart: {en: [cardiac silhouette|, cardiomediastinal silhouette|], in: chest, de: [Herz, kardial], fr: [cœur, cardiaque], zh: [心脏, 心影]}
  left ventricle: {en: [left ventricular], abbr: [LV], in: heart, de: [linker Ventrikel], fr: [ventricule gauche], zh: [左心室, 左室]}
  right ventricle: {en: [right ventricular], abbr: [RV], in: heart, de: [rechter Ventrikel], fr: [ventricule droit], zh: [右心室, 右室]}
  left atrium: {en: [left atrial], in: heart, de: [linker Vorhof], fr: [oreillette gauche], zh: [左心房, 左房]}
  right atrium: {en: [right atrial], in: heart, de: [rechter Vorhof], fr: [oreillette droite], zh: [右心房, 右房]}
  myocardium: {en: [myocardial], in: heart, de: [Myokard], fr: [myocarde], zh: [心肌]}
  aortic valve: {in: heart, de: [Aortenklappe], fr: [valve aortique], zh: [主动脉瓣]}
  mitral valve: {en: [mitral], in: heart, de: [Mitralklappe], fr: [valve mitrale], zh: [二尖瓣]}
  tricuspid valve: {en: [tricuspid], in: heart, de: [Trikuspidalklappe], fr: [valve tricuspide], zh: [三尖瓣]}
  pulmonic valve: {en: [pulmonary valve], in: heart, zh: [肺动脉瓣]}
  coronary arteries: {en: [coronary], abbr: [LAD, RCA, LCX], in: heart, covers: [left anterior descending, circumflex], de: [Koronararterien], fr: [coronaire], zh: [冠状动脉, 冠脉]}
  pericardium: {en: [pericardial], in: heart, de: [Perikard], fr: [péricarde], zh: [心包]}
  diaphragm: {en: [hemidiaphragm, diaphragmatic], in: chest, de: [Zwerchfell], fr: [diaphragme, coupole diaphragmatique], zh: [膈肌, 膈面, 横膈]}
  chest wall: {in: chest, de: [Thoraxwand], fr: [paroi thoracique], zh: [胸壁]}
  rib: {en: [costal, rib cage], in: chest wall, de: [Rippe], fr: [côte, costal], zh: [肋骨]}
  sternum: {en: [sternal], in: chest wall, covers: [manubrium], de: [Sternum], fr: [sternum], zh: [胸骨]}

findings:
  # Lungs and airways
  opacity: {en: [opacification], in: lung, de: [Verschattung, Transparenzminderung], fr: [opacité], zh: [密度增高影, 斑片影, 片状影]}
  airspace disease: {en: [airspace|air_space|alveolar opacity|disease|process|opacification], is: opacity, suggests: pneumonia, fr: [syndrome alvéolaire]}
  consolidation: {en: [consolidative opacity|], is: airspace disease, de: [Konsolidierung], fr: [condensation], zh: [实变]}
  infiltrate: {is: airspace disease, not: [fatty|fat|tumor|marrow infiltration], de: [Infiltrat], fr: [infiltrat], zh: [浸润影, 渗出]}
  ground-glass opacity: {en: [ground glass, groundglass, GGO], is: opacity, de: [Milchglas], fr: [verre dépoli], zh: [磨玻璃]}
  interstitial opacity: {en: [interstitial marking|prominence|thickening|pattern, reticular|reticulonodular opacity|pattern, reticulation], is: opacity, de: [interstitielle Zeichnungsvermehrung], fr: [syndrome interstitiel], zh: [间质性改变, 网格影]}
  septal thickening: {en: [kerley b| line], in: lung, de: [Kerley-Linien], fr: [épaississement septal], zh: [小叶间隔增厚]}
  tree-in-bud: {in: lung, fr: [arbre en bourgeons], zh: [树芽征]}
  crazy paving: {is: ground-glass opacity, zh: [铺路石征]}
  air bronchogram: {in: lung, de: [Bronchopneumogramm], fr: [bronchogramme aérien], zh: [支气管充气征]}
  bronchovascular crowding: {en: [vascular crowding], in: lung}
  pneumonia: {en: [pneumonic, lung|pulmonary|chest infection], abbr: [PNA], is: infection, in: lung, covers: [bronchopneumonia], de: [Pneumonie, Lungenentzündung], fr: [pneumonie, pneumopathie], zh: [肺炎, 肺部感染], codes: ["OIFM:OIFM_CDE_000076", "RADELEMENT:RDES76"]}
  pneumonitis: {is: inflammation, in: lung, de: [Pneumonitis]}
  aspiration: {in: lung, not: [needle|joint|cyst|marrow|guided aspiration], de: [Aspiration], fr: [inhalation], codes: ["OIFM:OIFM_OIDM_556992"]}
  tuberculosis: {en: [tuberculous], abbr: [TB], is: infection, in: lung, de: [Tuberkulose, Tbc], fr: [tuberculose], zh: [结核]}
  aspergilloma: {en: [mycetoma, fungus ball], is: infection, in: lung, de: [Aspergillom], fr: [aspergillome], zh: [曲霉球]}
  pneumoconiosis: {in: lung, lasts: true, covers: [asbestosis, silicosis], de: [Pneumokoniose], fr: [pneumoconiose], zh: [尘肺]}
  lymphangitic carcinomatosis: {en: [lymphangitic spread, lymphangitis carcinomatosa], is: metastasis, in: lung, de: [Lymphangiosis carcinomatosa], fr: [lymphangite carcinomateuse], zh: [癌性淋巴管炎]}
  pulmonary infarct: {en: [lung infarct], is: infarct, in: lung, de: [Lungeninfarkt], zh: [肺梗死]}
  sarcoidosis: {en: [sarcoid], in: lung, lasts: true, de: [Sarkoidose], fr: [sarcoïdose], zh: [结节病]}
  atelectasis: {en: [atelectatic, lobar|lobe|lung collapse, collapsed lobe], in: lung, de: [Atelektase, Dystelektase, Minderbelüftung], fr: [atélectasie], zh: [肺不张, 膨胀不全], codes: ["OIFM:OIFM_OIDM_041735"]}
  volume loss: {de: [Volumenminderung], fr: [perte de volume], zh: [体积缩小], codes: ["OIFM:OIFM_OIDM_071216"]}
  emphysema: {en: [emphysematous change|], in: lung, lasts: true, not: [subcutaneous|soft_tissue|surgical|chest_wall|mediastinal|orbital emphysema, emphysematous cholecystitis|pyelonephritis|cystitis], de: [Emphysem, Lungenemphysem], fr: [emphysème], zh: [肺气肿], codes: ["OIFM:OIFM_OIDM_002082"]}
  chronic obstructive pulmonary disease: {en: [COPD, obstructive lung|pulmonary|airways disease], in: lung, lasts: true, suggests: emphysema, de: [COPD], fr: [BPCO], zh: [慢阻肺]}
  bulla: {en: [bleb, bullous change|disease], in: lung, de: [Bulla], fr: [bulle], zh: [肺大疱, 肺大泡], codes: ["OIFM:OIFM_OIDM_072940"]}
  hyperinflation: {en: [hyperexpansion, hyperinflated, hyperexpanded, overinflation, overexpanded, hyperaeration, hyperaerated, large|increased|high lung volume], in: lung, opposite: low lung volumes, suggests: emphysema, de: [Überblähung], fr: [distension thoracique], zh: [过度充气]}
  low lung volumes: {en: [hypoinflation, hypoinflated, hypoexpanded, underinflated, hypoventilation, decreased|diminished|reduced|small lung volume, poor|shallow|limited inspiration], in: lung, de: [geringe Inspirationstiefe]}
  air trapping: {en: [mosaic attenuation], in: lung, fr: [piégeage], zh: [空气潴留]}
  interstitial lung disease: {en: [ILD, interstitial disease], in: lung, lasts: true, covers: [NSIP], de: [interstitielle Lungenerkrankung], fr: [pneumopathie interstitielle], zh: [间质性肺 病|炎]}
  pulmonary fibrosis: {en: [lung|interstitial fibrosis, IPF], is: [fibrosis, interstitial lung disease], in: lung, covers: [[usual interstitial pneumonia, UIP]], de: [Lungenfibrose], fr: [fibrose pulmonaire], zh: [肺纤维化]}
  honeycombing: {is: pulmonary fibrosis, de: [Honigwaben], fr: [rayon de miel], zh: [蜂窝影]}
  pulmonary scar: {en: [lung|parenchymal|pleuroparenchymal|apical scarring], is: scar, in: lung, zh: [纤维灶, 条索影, 索条影], codes: ["OIFM:OIFM_OIDM_745898"]}
  cystic fibrosis: {in: lung, lasts: true, de: [Mukoviszidose], fr: [mucoviscidose], codes: ["OIFM:OIFM_OIDM_296060"]}
  pulmonary nodule: {en: [lung nodule, coin lesion], abbr: [SPN], is: nodule, in: lung, short: [nodule], de short: [Rundherd], fr short: [nodule], zh short: [结节], de: [Lungenrundherd], fr: [nodule pulmonaire], zh: [肺结节], codes: ["OIFM:OIFM_CDE_000195", "RADELEMENT:RDES195"]}
  lung mass: {en: [pulmonary mass], is: mass, in: lung, short: [mass, tumor], de: [pulmonale Raumforderung], fr: [masse pulmonaire], zh: [肺 部| 肿块|占位], codes: ["OIFM:OIFM_OIDM_135648"]}
  lung cancer: {en: [bronchogenic|lung carcinoma], is: cancer, in: lung, covers: [NSCLC, SCLC], de: [Bronchialkarzinom, Lungenkarzinom], fr: [cancer bronchique|pulmonaire], zh: [肺癌]}
  pulmonary metastasis: {en: [lung metastasis], is: metastasis, in: lung, de: [Lungenmetastase], fr: [métastase pulmonaire], zh: [肺转移]}
  calcified granuloma: {is: [granuloma, calcification], in: lung, fr: [granulome calcifié], codes: ["OIFM:OIFM_MGB_314652"]}
  cavitation: {en: [cavitary lesion|, cavitating], in: lung, de: [Kaverne, Einschmelzung], fr: [excavation, caverne], zh: [空洞]}
  pulmonary contusion: {en: [lung contusion], is: contusion, in: lung, de: [Lungenkontusion], zh: [肺挫伤], codes: ["OIFM:OIFM_OIDM_582211"]}
  pulmonary edema: {en: [lung edema], is: edema, in: lung, short: [edema], covers: [interstitial|alveolar edema], de: [Lungenödem], fr: [œdème pulmonaire, OAP], zh: [肺水肿], codes: ["OIFM:OIFM_GMTS_014286", "GAMUTS:14286"]}
  acute respiratory distress syndrome: {en: [ARDS], in: lung, codes: ["OIFM:OIFM_GMTS_014326", "GAMUTS:14326"]}
  azygos lobe: {en: [azygos|azygous fissure|lobe], in: lung, lasts: true, codes: ["OIFM:OIFM_OIDM_934275"]}
  accessory fissure: {in: lung, lasts: true, codes: ["OIFM:OIFM_OIDM_114833"]}
  pneumatocele: {in: lung}
  hyperlucency: {en: [hyperlucent lung|, oligemia], in: lung}
  bronchiectasis: {en: [bronchiectatic], in: bronchus, lasts: true, de: [Bronchiektasen], fr: [bronchectasie, dilatation des bronches], zh: [支气管扩张], codes: ["OIFM:OIFM_GMTS_013943", "GAMUTS:13943"]}
  bronchial wall thickening: {en: [peribronchial cuffing|thickening], is: thickening, in: bronchus, de: [Bronchialwandverdickung], fr: [épaississement bronchique], zh: [支气管壁增厚], codes: ["OIFM:OIFM_OIDM_961282"]}
  bronchitis: {is: inflammation, in: bronchus, covers: [bronchiolitis], de: [Bronchitis], fr: [bronchite], zh: [支气管炎]}
  mucus plugging: {en: [mucous plug, mucoid impaction], in: bronchus, codes: ["OIFM:OIFM_GMTS_015330", "GAMUTS:15330"]}
  tracheal deviation: {en: [deviated trachea], in: trachea, de: [Trachealverlagerung], fr: [déviation trachéale], zh: [气管 移位|偏移]}
  tracheomalacia: {en: [tracheobronchomalacia], in: trachea}

  # Pleura, mediastinum and wall
  pleural effusion: {en: [pleural fluid, hydrothorax], misspelt: [plural effusion], is: effusion, in: pleura, short: [effusion], covers: [parapneumonic|subpulmonic effusion], de short: [Erguss], fr short: [épanchement], de: [Pleuraerguss], fr: [épanchement pleural, pleurésie], zh: [胸腔积液, 胸水], codes: ["OIFM:OIFM_CDE_000254", "RADELEMENT:RDES254"]}
  hemothorax: {is: [pleural effusion, hemorrhage], in: pleura, de: [Hämatothorax], fr: [hémothorax], zh: [血胸], codes: ["OIFM:OIFM_GMTS_015952", "GAMUTS:15952"]}
  empyema: {is: infection, in: pleura, de: [Empyem], fr: [empyème], zh: [脓胸]}
  pneumothorax: {en: [pneumothoraces, pleural air|gas, PTX], in: pleura, de: [Pneumothorax, Pneu], fr: [pneumothorax], zh: [气胸], codes: ["OIFM:OIFM_GMTS_023339", "GAMUTS:23339"]}
  tension pneumothorax: {is: pneumothorax, de: [Spannungspneumothorax], zh: [张力性气胸], codes: ["OIFM:OIFM_OIDM_440635"]}
  hydropneumothorax: {is: [pneumothorax, pleural effusion], covers: [hemopneumothorax], de: [Seropneumothorax], fr: [hydropneumothorax], zh: [液气胸]}
  costophrenic angle blunting: {not: [blunt trauma|injury|dissection|force, blunt chest|abdominal trauma|injury], en: [blunting, blunted costophrenic angle|sulcus], in: costophrenic angle, suggests: pleural effusion, fr: [émoussement], zh: [肋膈角变钝], codes: ["OIFM:OIFM_OIDM_600445"]}
  pleural thickening: {en: [apical cap|capping], is: thickening, in: pleura, de: [Pleuraverdickung, Pleuraschwiele], fr: [épaississement pleural], zh: [胸膜 增厚|肥厚], codes: ["OIFM:OIFM_GMTS_015999", "GAMUTS:15999"]}
  pleural plaque: {en: [pleural calcification], in: pleura, lasts: true, de: [Pleuraplaque], fr: [plaque pleurale], zh: [胸膜斑]}
  mesothelioma: {is: cancer, in: pleura, de: [Mesotheliom], fr: [mésothéliome], zh: [间皮瘤]}
  pneumomediastinum: {en: [mediastinal air|gas|emphysema], in: mediastinum, de: [Mediastinalemphysem, Pneumomediastinum], fr: [pneumomédiastin], zh: [纵隔气肿], codes: ["OIFM:OIFM_GMTS_023340", "GAMUTS:23340"]}
  mediastinal widening: {en: [widened|wide mediastinum], in: mediastinum, de: [Mediastinalverbreiterung], fr: [élargissement médiastinal], zh: [纵隔增宽], codes: ["OIFM:OIFM_GMTS_015685", "GAMUTS:15685"]}
  mediastinal shift: {in: mediastinum, de: [Mediastinalverlagerung], fr: [déviation médiastinale], zh: [纵隔移位], codes: ["OIFM:OIFM_GMTS_015800", "GAMUTS:15800"]}
  mediastinal mass: {is: mass, in: mediastinum, fr: [masse médiastinale], zh: [纵隔 肿块|占位]}
  thymoma: {is: [mediastinal mass, tumor], in: thymus, de: [Thymom], fr: [thymome], zh: [胸腺瘤]}
  bronchogenic cyst: {is: cyst, in: mediastinum, zh: [支气管囊肿]}
  mediastinal lymphadenopathy: {en: [mediastinal adenopathy], is: lymphadenopathy, in: mediastinum, fr: [adénopathie médiastinale], zh: [纵隔淋巴结肿大]}
  hilar lymphadenopathy: {en: [hilar adenopathy], is: lymphadenopathy, in: hilum, fr: [adénopathie hilaire]}
  hilar enlargement: {en: [hilar prominence|fullness, prominent|enlarged hilum], in: hilum, zh: [肺门增大], codes: ["OIFM:OIFM_OIDM_958698"]}
  hiatal hernia: {en: [hiatus hernia], is: hernia, in: esophagus, covers: [paraesophageal hernia], de: [Hiatushernie], fr: [hernie hiatale], zh: [食管裂孔疝], codes: ["OIFM:OIFM_OIDM_907498"]}
  gastroesophageal reflux: {en: [GERD], in: esophagus, de: [Refluxkrankheit], fr: [reflux gastro-œsophagien], zh: [胃食管反流]}
  achalasia: {in: esophagus, de: [Achalasie], fr: [achalasie], zh: [贲门失弛缓], codes: ["OIFM:OIFM_GMTS_000057", "GAMUTS:057"]}
  diaphragmatic hernia: {is: hernia, in: diaphragm, covers: [bochdalek|morgagni hernia], de: [Zwerchfellhernie], fr: [hernie diaphragmatique], zh: [膈疝], codes: ["OIFM:OIFM_GMTS_022456", "GAMUTS:22456"]}
  elevated hemidiaphragm: {en: [elevated diaphragm, hemidiaphragm|diaphragm|diaphragmatic elevation], apart: [elevated|elevation + hemidiaphragm|diaphragm], in: diaphragm, opposite: flattened diaphragm, de: [Zwerchfellhochstand], fr: [surélévation de la coupole], zh: [膈肌|膈面 抬高]}
  flattened diaphragm: {en: [flattened hemidiaphragm, diaphragmatic flattening], apart: [flattened|flattening + hemidiaphragm|diaphragm], in: diaphragm, de: [Zwerchfellabflachung], zh: [膈肌低平]}
  eventration: {in: diaphragm, zh: [膈膨升]}
  rib fracture: {is: fracture, in: rib, de: [Rippenfraktur, Rippenserienfraktur], fr: [fracture costale], zh: [肋骨骨折], codes: ["OIFM:OIFM_MGB_944849"]}
  flail chest: {en: [flail segment], is: rib fracture}
  sternal fracture: {is: fracture, in: sternum, de: [Sternumfraktur], zh: [胸骨骨折], codes: ["OIFM:OIFM_MGB_969524"]}
  cervical rib: {in: rib, lasts: true, de: [Halsrippe], zh: [颈肋], codes: ["OIFM:OIFM_CDE_000101", "RADELEMENT:RDES101"]}
  bifid rib: {in: rib, lasts: true, codes: ["OIFM:OIFM_OIDM_824797"]}
  pectus deformity: {en: [pectus], is: deformity, in: chest wall, covers: [pectus excavatum|carinatum], de: [Trichterbrust], zh: [漏斗胸]}
  nipple shadow: {in: chest wall, de: [Mamillenschatten], zh: [乳头影], codes: ["OIFM:OIFM_OIDM_424230"]}

  # Heart and great vessels
  cardiomegaly: {en: [enlarged heart, cardiac enlargement, enlarged cardiac silhouette], apart: [heart|cardiac_silhouette + enlarged|enlargement], in: heart, de: [Kardiomegalie, Herzvergrößerung], fr: [cardiomégalie], zh: [心影|心脏 增大], codes: ["OIFM:OIFM_GMTS_022537", "GAMUTS:22537"]}
  heart failure: {en: [cardiac failure|decompensation, CHF], in: heart, de: [Herzinsuffizienz], fr: [insuffisance cardiaque], zh: [心衰, 心力衰竭], codes: ["OIFM:OIFM_GMTS_022534", "GAMUTS:22534"]}
  pulmonary congestion: {en: [vascular|venous congestion, congestion, cephalization, vascular redistribution|engorgement|prominence, pulmonary venous hypertension], apart: [vascularity|vasculature + increased|prominent|prominence|engorged|indistinct], in: pulmonary vessels, not: [nasal|sinus|pelvic|hepatic congestion], de: [Stauung, Lungenstauung], fr: [surcharge vasculaire], zh: [肺淤血]}
  pulmonary hypertension: {en: [pulmonary arterial|artery hypertension], in: pulmonary vessels, de: [pulmonale Hypertonie], fr: [hypertension pulmonaire, HTAP], zh: [肺动脉高压], codes: ["OIFM:OIFM_GMTS_022551", "GAMUTS:22551"]}
  pulmonary embolism: {en: [pulmonary embolus|thromboembolism], abbr: [PE], is: embolism, in: pulmonary vessels, not: [PE protocol|study], apart: [filling_defect|thrombus|clot + pulmonary_artery], short: [embolus], covers: [saddle embolus], de: [Lungenembolie, Lungenarterienembolie, LAE], fr: [embolie pulmonaire], zh: [肺栓塞, 肺动脉栓塞], codes: ["OIFM:OIFM_MSFT_932618", "GAMUTS:22548"]}
  right heart strain: {en: [right_ventricular|rv strain], in: right ventricle, de: [Rechtsherzbelastung], codes: ["OIFM:OIFM_MGB_068942"]}
  pericardial effusion: {en: [pericardial fluid], is: effusion, in: pericardium, covers: [hemopericardium], de: [Perikarderguss], fr: [épanchement péricardique], zh: [心包积液], codes: ["OIFM:OIFM_GMTS_003706", "GAMUTS:3706"]}
  pericarditis: {is: inflammation, in: pericardium, de: [Perikarditis], fr: [péricardite], zh: [心包炎]}
  pneumopericardium: {in: pericardium, zh: [心包积气]}
  dextrocardia: {in: heart, lasts: true, de: [Dextrokardie], fr: [dextrocardie], zh: [右位心]}
  situs inversus: {lasts: true, zh: [内脏反位]}
  endocarditis: {is: infection, in: heart, de: [Endokarditis], fr: [endocardite], zh: [心内膜炎]}
  myocarditis: {is: inflammation, in: myocardium, de: [Myokarditis], fr: [myocardite], zh: [心肌炎]}
  right ventricular enlargement: {en: [enlarged|dilated right ventricle], in: right ventricle, codes: ["OIFM:OIFM_OIDM_197053"]}
  pericardial fat pad: {en: [epicardial|cardiophrenic fat pad|], in: pericardium, codes: ["OIFM:OIFM_OIDM_803542"]}
  coronary artery disease: {en: [coronary atherosclerosis|disease|stenosis], abbr: [CAD], is: atherosclerosis, in: coronary arteries, de: [KHK, koronare Herzkrankheit], fr: [coronaropathie], zh: [冠心病]}
  coronary calcification: {en: [coronary artery calcification, coronary calcium], is: [coronary artery disease, calcification, vascular calcification], in: coronary arteries, with: [calcified|calcification|calcium], de: [Koronarsklerose, Koronarkalk], fr: [calcification coronaire], zh: [冠状动脉|冠脉 钙化], codes: ["OIFM:OIFM_MSFT_430810"]}
  myocardial infarct: {abbr: [MI], is: infarct, in: myocardium, de: [Myokardinfarkt, Herzinfarkt], fr: [infarctus du myocarde], zh: [心肌梗死], codes: ["OIFM:OIFM_GMTS_022542", "GAMUTS:22542"]}
  myocardial ischemia: {en: [reversible perfusion| defect, inducible|reversible ischemia], is: ischemia, in: myocardium, zh: [心肌缺血]}
  perfusion defect: {de: [Perfusionsdefekt], fr: [défect de perfusion], zh: [灌注缺损]}
  wall motion abnormality: {in: myocardium, covers: [[hypokinesis, hypokinesia, hypokinetic], [akinesis, akinetic], dyskinesis], de: [Wandbewegungsstörung], fr: [hypokinésie], zh: [室壁运动 异常|减弱]}
  cardiomyopathy: {in: myocardium, de: [Kardiomyopathie], fr: [cardiomyopathie], zh: [心肌病], codes: ["OIFM:OIFM_GMTS_013752", "GAMUTS:13752"]}
  systolic dysfunction: {en: [reduced|depressed|decreased|impaired left_ventricular|lv| ejection_fraction|systolic_function], in: left ventricle}
  intracardiac thrombus: {en: [left_ventricular|lv|apical|left_atrial|appendage thrombus], is: thrombosis, in: heart}
  mitral valve prolapse: {en: [mitral prolapse], abbr: [MVP], in: mitral valve, zh: [二尖瓣脱垂]}
  left ventricular hypertrophy: {en: [LVH], is: hypertrophy, in: left ventricle, zh: [左室肥厚]}
  diastolic dysfunction: {in: left ventricle, zh: [舒张功能 减低|减退]}
  left atrial enlargement: {en: [enlarged|dilated left atrium], in: left atrium, zh: [左房增大], codes: ["OIFM:OIFM_GMTS_003695", "GAMUTS:3695"]}
  valvular regurgitation: {en: [regurgitation, valvular insufficiency], in: heart, de: [Klappeninsuffizienz], zh: [关闭不全]}
  mitral regurgitation: {en: [mitral insufficiency], is: valvular regurgitation, in: mitral valve, de: [Mitralinsuffizienz], fr: [insuffisance mitrale], zh: [二尖瓣反流], codes: ["OIFM:OIFM_GMTS_013499", "GAMUTS:13499"]}
  tricuspid regurgitation: {en: [tricuspid insufficiency], is: valvular regurgitation, in: tricuspid valve, zh: [三尖瓣反流], codes: ["OIFM:OIFM_GMTS_013527", "GAMUTS:13527"]}
  aortic regurgitation: {en: [aortic insufficiency], is: valvular regurgitation, in: aortic valve, zh: [主动脉瓣反流], codes: ["OIFM:OIFM_GMTS_013496", "GAMUTS:13496"]}
  aortic stenosis: {en: [aortic valve stenosis], is: stenosis, in: aortic valve, de: [Aortenklappenstenose], fr: [rétrécissement aortique], zh: [主动脉瓣狭窄]}
  mitral stenosis: {is: stenosis, in: mitral valve, zh: [二尖瓣狭窄]}
  mitral annular calcification: {is: calcification, in: mitral valve, codes: ["OIFM:OIFM_OIDM_159498"]}
  vegetation: {in: heart, zh: [赘生物]}
  septal defect: {abbr: [ASD], in: heart, covers: [[patent foramen ovale, PFO], [ventricular septal defect, VSD], atrial septal defect], zh: [房间隔|室间隔 缺损]}
  aortic tortuosity: {en: [tortuous|unfolded|elongated thoracic| aorta, aortic unfolding], apart: [aorta + tortuous|tortuosity|unfolded], in: thoracic aorta, lasts: true, de: [Aortenelongation], fr: [aorte déroulée], zh: [主动脉迂曲], codes: ["OIFM:OIFM_OIDM_517028"]}
  thoracic aortic aneurysm: {is: aortic aneurysm, in: thoracic aorta, zh: [胸主动脉瘤]}
  aortic coarctation: {en: [coarctation], in: thoracic aorta, de: [Aortenisthmusstenose], fr: [coarctation], zh: [主动脉缩窄]}
  right aortic arch: {en: [right sided aortic| arch], in: thoracic aorta, lasts: true, zh: [右位主动脉弓]}
  aberrant subclavian artery: {en: [aberrant right|left subclavian artery|, arteria lusoria], in: thoracic aorta, lasts: true}

devices:
  endotracheal tube: {en: [ETT, et|tracheal|breathing tube], in: trachea, de: [Tubus, Endotrachealtubus], fr: [sonde d'intubation], zh: [气管插管]}
  tracheostomy tube: {en: [tracheostomy, tracheal cannula], in: trachea, de: [Trachealkanüle], fr: [canule de trachéotomie], zh: [气管套管], codes: ["OIFM:OIFM_MGB_132320"]}
  enteric tube: {en: [feeding|nasogastric|orogastric|nasoenteric|nasojejunal|ng|og tube, NGT, dobhoff], in: esophagus, de: [Magensonde, Ernährungssonde], fr: [sonde nasogastrique], zh: [胃管], codes: ["OIFM:OIFM_OIDM_590312"]}
  central venous catheter: {en: [central venous| line, central venous access, CVC, jugular|subclavian|ij line|catheter|sheath], apart: [tip + SVC|superior_vena_cava|cavoatrial], is: catheter, in: superior vena cava, short: [catheter], de: [ZVK, zentraler Venenkatheter], fr: [cathéter veineux central, voie veineuse centrale], zh: [中心静脉导管], codes: ["OIFM:OIFM_OIDM_205545"]}
  peripherally inserted central catheter: {en: [PICC line|], is: central venous catheter, de: [PICC], fr: [PICC], zh: [PICC]}
  venous access port: {en: [port a cath, portacath, mediport, chest|infusion port], is: central venous catheter, de: [Portkatheter], fr: [chambre implantable], zh: [输液港]}
  dialysis catheter: {en: [hemodialysis catheter, permcath], is: central venous catheter, de: [Dialysekatheter, Shaldon], codes: ["OIFM:OIFM_OIDM_988832"]}
  pulmonary artery catheter: {en: [swan ganz], is: central venous catheter}
  chest tube: {en: [chest|pleural|intercostal drain, thoracostomy tube, pleural catheter], is: drain, in: pleura, de: [Thoraxdrainage], fr: [drain thoracique], zh: [胸腔引流管], codes: ["OIFM:OIFM_OIDM_302188"]}
  pacemaker: {en: [pacer, pacing lead|wire|device], in: heart, de: [Schrittmacher, Herzschrittmacher], fr: [pacemaker, stimulateur cardiaque], zh: [起搏器], codes: ["OIFM:OIFM_OIDM_976496"]}
  defibrillator: {en: [AICD], abbr: [ICD], in: heart, not: [ICD 9|10|code], de: [Defibrillator], fr: [défibrillateur], zh: [除颤器]}
  loop recorder: {in: heart, de: [Eventrekorder], codes: ["OIFM:OIFM_MGB_093164"]}
  prosthetic valve: {en: [valve replacement|prosthesis, prosthetic heart valve], is: prosthesis, in: heart, covers: [prosthetic aortic|mitral valve, annuloplasty, [TAVR, TAVI]], de: [Klappenersatz], fr: [prothèse valvulaire], zh: [人工瓣膜]}
  coronary stent: {is: stent, in: coronary arteries, zh: [冠脉支架], codes: ["OIFM:OIFM_MGB_177589"]}
  ventricular assist device: {en: [LVAD], in: heart, covers: [impella]}
  intra-aortic balloon pump: {en: [IABP, balloon pump], in: thoracic aorta, codes: ["OIFM:OIFM_OIDM_507795"]}
  monitoring leads: {en: [ecg|ekg|monitor lead], in: chest wall, de: [EKG-Elektroden], codes: ["OIFM:OIFM_OIDM_681215"]}

procedures:
  sternotomy: {en: [sternotomy|sternal wire], in: sternum, is: postoperative change, de: [Sternotomie, Sternalcerclagen], fr: [sternotomie], zh: [胸骨切开]}
  coronary bypass: {en: [CABG, coronary artery bypass graft|], is: bypass graft, in: coronary arteries, de: [ACVB], fr: [pontage coronarien], zh: [冠脉搭桥]}
  thoracotomy: {in: chest wall, de: [Thorakotomie], fr: [thoracotomie], zh: [开胸], codes: ["OIFM:OIFM_OIDM_783133"]}
  lung resection: {is: resection, in: lung, not: [thyroid|temporal|hepatic lobectomy], covers: [lobectomy, pneumonectomy, wedge resection, segmentectomy], de: [Lobektomie, Pneumonektomie], fr: [lobectomie, pneumonectomie], zh: [肺叶切除]}
  esophagectomy: {en: [gastric pull up|through], is: resection, in: esophagus}
  thymectomy: {is: resection, in: thymus}
  thoracentesis: {in: pleura, lasts: false, de: [Pleurapunktion], fr: [ponction pleurale]}
