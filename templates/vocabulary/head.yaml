# The head. Model-written; docs/vocabulary.md explains the keys and credits the sources.
anatomy:
  head: {beside: [neck], de: [Kopf], fr: [tête], zh: [头部, 头颅, 颅脑]}
  brain: {en: [cerebral, cerebrum, intracranial, intracerebral, brain parenchyma], in: head, de: [Gehirn, Hirn, zerebral, intrakraniell, Hirnparenchym], fr: [cerveau, cérébral, encéphale, intracrânien], zh: [脑, 脑实质, 颅内, 大脑, 大脑半球]}
  frontal lobe: {in: brain, de: [Frontallappen], fr: [lobe frontal], zh: [额叶]}
  parietal lobe: {in: brain, de: [Parietallappen], fr: [lobe pariétal], zh: [顶叶]}
  temporal lobe: {in: brain, de: [Temporallappen], fr: [lobe temporal], zh: [颞叶]}
  occipital lobe: {in: brain, de: [Okzipitallappen], fr: [lobe occipital], zh: [枕叶]}
  insula: {en: [insular], in: brain, zh: [岛叶]}
  hippocampus: {en: [hippocampal], in: temporal lobe, fr: [hippocampe], zh: [海马]}
  white matter: {en: [periventricular, subcortical white matter], in: brain, covers: [centrum semiovale, corona radiata], de: [Marklager], fr: [substance blanche], zh: [白质, 脑白质, 半卵圆中心, 放射冠]}
  basal ganglia: {in: brain, covers: [[caudate nucleus|head], putamen, globus pallidus, lentiform nucleus, internal capsule], de: [Stammganglien, Basalganglien], fr: [noyaux gris centraux], zh: [基底节, 基底节区]}
  thalamus: {en: [thalamic], in: brain, de: [Thalamus], fr: [thalamus], zh: [丘脑]}
  corpus callosum: {en: [callosal], in: brain, covers: [splenium], de: [Balken], fr: [corps calleux], zh: [胼胝体]}
  septum pellucidum: {en: [cavum septi|septum pellucidi|pellucidum], in: brain, zh: [透明隔, 透明隔腔]}
  posterior fossa: {en: [infratentorial], in: brain, de: [hintere Schädelgrube], fr: [fosse postérieure], zh: [后颅窝, 颅后窝]}
  brainstem: {en: [brain stem], in: posterior fossa, covers: [[pons, pontine], midbrain, medulla oblongata], de: [Hirnstamm], fr: [tronc cérébral], zh: [脑干, 脑桥, 桥脑, 中脑, 延髓]}
  cerebellum: {en: [cerebellar hemisphere|], in: posterior fossa, de: [Kleinhirn], fr: [cervelet, cérébelleux], zh: [小脑, 小脑半球]}
  vermis: {en: [vermian], in: cerebellum, zh: [小脑蚓部, 蚓部]}
  cisterna magna: {in: posterior fossa, zh: [枕大池, 后颅窝池, 小脑延髓池]}
  cerebral ventricles: {en: [ventricular system, intraventricular], in: brain, covers: [lateral|third|fourth ventricle], de: [Ventrikelsystem, Seitenventrikel], fr: [système ventriculaire, ventricule latéral], zh: [脑室, 侧脑室, 脑室系统, 第三|第四 脑室]}
  choroid plexus: {in: cerebral ventricles, zh: [脉络丛]}
  sulci: {en: [sulcal, gyri], in: brain, covers: [sylvian fissure], de: [Sulci, Hirnfurchen], fr: [sillons corticaux], zh: [脑沟, 脑回, 脑裂, 外侧裂]}
  basal cisterns: {en: [cistern], in: brain, de: [basale Zisternen], fr: [citernes de la base], zh: [脑池]}
  midline structures: {in: brain, de: [Mittellinie], fr: [ligne médiane, structures médianes], zh: [中线结构, 中线]}
  meninges: {en: [meningeal], in: brain, covers: [[dura, dural], leptomeningeal, falx, tentorium], de: [Meningen], fr: [méninges], zh: [脑膜, 大脑镰]}
  extra-axial space: {en: [extra axial, extraaxial], in: brain, covers: [subarachnoid|subdural space], zh: [蛛网膜下腔, 脑外间隙]}
  pituitary: {en: [pituitary gland, sella turcica|, sellar, suprasellar, hypophysis], in: brain, de: [Hypophyse], fr: [hypophyse], zh: [垂体, 鞍区, 蝶鞍]}
  pineal gland: {en: [pineal], in: brain, zh: [松果体]}
  cerebral arteries: {en: [circle of willis, cavernous|supraclinoid carotid], in: head, covers: [[anterior cerebral artery, ACA], [middle cerebral artery, MCA], [posterior cerebral artery, PCA], basilar artery, communicating artery, carotid siphon], de: [Hirnarterien], fr: [polygone de Willis], zh: [大脑 前|中|后 动脉, 基底动脉]}
  dural venous sinuses: {en: [dural|venous sinus], in: head, covers: [sagittal|transverse|sigmoid|cavernous sinus], zh: [静脉窦]}
  skull: {en: [calvarium, calvarial, cranium, cranial vault], in: head, covers: [skull base, frontal|parietal|occipital bone, clivus], de: [Schädel, Kalotte], fr: [crâne, voûte crânienne], zh: [颅骨, 颅底]}
  scalp: {in: head, de: [Kopfschwarte], fr: [cuir chevelu], zh: [头皮]}
  facial bones: {en: [face, maxillofacial], in: head, covers: [maxilla, [zygoma, zygomatic arch], nasal bone, orbital floor|wall, lamina papyracea, pterygoid plate], de: [Gesichtsschädel], fr: [massif facial], zh: [颌面部, 鼻骨]}
  mandible: {en: [mandibular, jaw], in: facial bones, covers: [[temporomandibular joint, TMJ]], de: [Unterkiefer], fr: [mandibule], zh: [下颌骨]}
  orbit: {en: [orbital, eye], in: head, covers: [optic nerve], de: [Orbita], fr: [orbite], zh: [眼眶, 眼球]}
  paranasal sinuses: {in: head, covers: [[maxillary sinus|antrum], sphenoid|frontal sinus, [ethmoid sinus|air_cells|], [ostiomeatal unit|complex]], de: [Nasennebenhöhlen, Kieferhöhle, NNH], fr: [sinus de la face, sinus maxillaire], zh: [鼻窦, 副鼻窦, 上颌窦, 筛窦, 蝶窦, 额窦]}
  nasal cavity: {in: head, covers: [nasal septum, turbinate], de: [Nasenhöhle], fr: [fosses nasales], zh: [鼻腔, 鼻中隔, 鼻甲]}
  temporal bone: {en: [mastoid air_cells|, petrous], in: head, covers: [middle|inner ear, internal auditory canal], de: [Felsenbein, Mastoid], fr: [rocher, mastoïde], zh: [乳突, 颞骨, 中耳]}

findings:
  intracranial hemorrhage: {en: [intracranial|brain bleed|hematoma|blood, brain hemorrhage], abbr: [ICH], is: hemorrhage, in: brain, short: [hemorrhage, bleed, hematoma, hyperdense|layering blood], de short: [Blutung], fr short: [hémorragie], zh short: [出血], de: [intrakranielle Blutung, Hirnblutung], fr: [hémorragie intracrânienne, saignement intracrânien], zh: [颅内出血, 颅内血肿]}
  intraparenchymal hemorrhage: {en: [intracerebral|cerebral|parenchymal|intraparenchymal|lobar|hypertensive hemorrhage|hematoma|bleed, hemorrhagic stroke], abbr: [IPH], is: intracranial hemorrhage, covers: [lobar|hypertensive hemorrhage], de: [intrazerebrale Blutung, ICB], fr: [hématome intraparenchymateux], zh: [脑出血, 脑内血肿], codes: ["OIFM:OIFM_MSFT_218756", "GAMUTS:7650"]}
  subdural hematoma: {en: [subdural hemorrhage|bleed|blood, SDH], is: [intracranial hemorrhage, hematoma, extra-axial collection], in: extra-axial space, de: [Subduralhämatom, subdurales Hämatom, SDH], fr: [hématome sous-dural], zh: [硬膜下 血肿|出血], codes: ["OIFM:OIFM_MSFT_767776"]}
  epidural hematoma: {en: [extradural|epidural hematoma|hemorrhage|bleed, EDH], is: [intracranial hemorrhage, hematoma, extra-axial collection], in: extra-axial space, de: [Epiduralhämatom], fr: [hématome extradural], zh: [硬膜外血肿]}
  subarachnoid hemorrhage: {en: [subarachnoid blood|bleed, SAH], is: intracranial hemorrhage, in: extra-axial space, apart: [blood + cistern|sulci|sylvian], de: [Subarachnoidalblutung, SAB], fr: [hémorragie sous-arachnoïdienne|méningée, HSA], zh: [蛛网膜下腔出血]}
  intraventricular hemorrhage: {en: [intraventricular blood|bleed, IVH], is: intracranial hemorrhage, in: cerebral ventricles, apart: [blood + ventricle|ventricular_system|occipital_horn], de: [Ventrikelblutung, Ventrikeleinbruch], fr: [hémorragie intraventriculaire], zh: [脑室 内| 出血|积血]}
  germinal matrix hemorrhage: {en: [subependymal hemorrhage], is: intracranial hemorrhage, zh: [生发基质出血, 室管膜下出血]}
  microhemorrhage: {en: [microbleed, petechial hemorrhage], is: intracranial hemorrhage, de: [Mikroblutung], fr: [microsaignement], zh: [微出血]}
  hemorrhagic transformation: {en: [hemorrhagic conversion], is: intracranial hemorrhage, zh: [出血转化]}
  cerebral contusion: {en: [brain|cortical contusion], is: contusion, in: brain, de: [Hirnkontusion], fr: [contusion cérébrale], zh: [脑挫伤, 脑挫裂伤]}
  diffuse axonal injury: {en: [shear injury], abbr: [DAI], in: brain, is: injury, zh: [弥漫性轴索损伤]}
  extra-axial collection: {en: [extra_axial|extraaxial|subdural|epidural fluid| collection, extra_axial|extraaxial fluid], is: fluid collection, in: extra-axial space}
  subdural hygroma: {en: [subdural effusion], is: extra-axial collection, de: [Hygrom], fr: [hygrome], zh: [硬膜下积液]}
  hyperdense extra-axial collection: {with: [hyperdense|hyperattenuating|high_density|high_attenuation], is: extra-axial collection, in: extra-axial space, suggests: intracranial hemorrhage}
  cerebral infarct: {en: [stroke, ischemic stroke, cerebrovascular accident, brain infarct], abbr: [CVA], is: infarct, in: brain, not: [stroke volume|protocol|code|alert, hemorrhagic|heat|code stroke, CVA tenderness], short: [infarct], covers: [territorial|cortical|watershed|cerebellar|pontine|thalamic infarct], de short: [Infarkt], fr short: [infarctus], zh short: [梗死], de: [Hirninfarkt, Schlaganfall, Apoplex, Territorialinfarkt, Mediainfarkt], fr: [infarctus cérébral, AVC, accident vasculaire cérébral, accident ischémique], zh: [脑梗死, 脑梗塞, 脑梗], codes: ["OIFM:OIFM_GMTS_007619", "GAMUTS:7619"]}
  lacunar infarct: {en: [lacune, lacunar stroke], is: cerebral infarct, de: [Lakune, lakunärer Infarkt], fr: [lacune], zh: [腔隙性 脑| 梗死|梗塞, 腔梗, 腔隙灶]}
  cerebral ischemia: {short: [acute|subacute ischemia, acute|subacute ischemic change|event], is: ischemia, in: brain, suggests: cerebral infarct, not: [small_vessel|microvascular|chronic ischemia], de: [zerebrale Ischämie], fr: [ischémie cérébrale], zh: [脑缺血]}
  cerebral diffusion restriction: {short: [restricted diffusion, diffusion restriction], in: brain, suggests: cerebral infarct, de short: [Diffusionsrestriktion, Diffusionsstörung], fr short: [restriction de diffusion], zh short: [弥散受限, 扩散受限]}
  hyperdense artery sign: {en: [hyperdense|dense mca|vessel sign], in: cerebral arteries, suggests: large vessel occlusion}
  restricted diffusion: {en: [diffusion restriction], de: [Diffusionsrestriktion, Diffusionsstörung], fr: [restriction de diffusion], zh: [弥散受限, 扩散受限]}
  loss of gray-white differentiation: {en: [loss of gray|grey white matter| differentiation], in: brain, suggests: cerebral infarct, codes: ["OIFM:OIFM_OIDM_786838"]}
  hypoxic-ischemic injury: {en: [anoxic|hypoxic brain| injury, hypoxic ischemic encephalopathy], in: brain, zh: [缺氧缺血性脑病]}
  small vessel disease: {en: [microangiopathy, microangiopathic change|, leukoaraiosis, microvascular|small_vessel ischemic| change|disease, white matter disease|change, microvascular|small_vessel ischemia, leukoencephalopathy], in: white matter, lasts: true, de: [Mikroangiopathie, Leukenzephalopathie], fr: [leucopathie, leucoaraïose], zh: [脑白质疏松, 白质疏松, 脑小血管病, 缺血灶]}
  white matter lesion: {en: [white matter hyperintensity], is: lesion, in: white matter, with: [hypodensity|hypodense|hypoattenuation|hypoattenuating|low_attenuation|low_density|decreased_attenuation|hyperintensity|hyperintense|signal_abnormality|abnormal_signal|increased_signal|high_signal|increased_t2_signal|high_t2_signal|increased_flair_signal], suggests: small vessel disease, de: [Marklagerläsion], zh: [白质高信号, 白质病变]}
  demyelination: {en: [demyelinating disease|lesion|plaque|process|], in: white matter, de: [Demyelinisierung, Entmarkung], fr: [démyélinisation], zh: [脱髓鞘], codes: ["OIFM:OIFM_GMTS_007575", "GAMUTS:7575"]}
  multiple sclerosis: {abbr: [MS], is: demyelination, lasts: true, de: [Multiple Sklerose], fr: [sclérose en plaques], zh: [多发性硬化]}
  encephalomalacia: {in: brain, lasts: true, covers: [[porencephaly, porencephalic cyst]], de: [Enzephalomalazie, Parenchymdefekt], fr: [encéphalomalacie], zh: [软化灶, 脑软化]}
  gliosis: {en: [gliotic], in: brain, lasts: true, de: [Gliose], fr: [gliose], zh: [胶质增生]}
  periventricular leukomalacia: {abbr: [PVL], in: white matter, lasts: true, zh: [脑室周围白质软化]}
  perivascular space: {en: [virchow robin space], in: brain, de: [Virchow-Robin-Raum], fr: [espace de Virchow-Robin], zh: [血管周围间隙]}
  superficial siderosis: {en: [siderosis, hemosiderin deposition|staining], in: brain, lasts: true, de: [Siderose], fr: [sidérose], zh: [含铁血黄素沉积]}
  wallerian degeneration: {in: brain, lasts: true}
  intracranial hypotension: {en: [brain sagging], in: brain, de: [Liquorunterdrucksyndrom], zh: [低颅压]}
  intracranial hypertension: {en: [pseudotumor cerebri, raised|increased intracranial pressure], in: brain, de: [Hirndruckzeichen], zh: [颅内高压]}
  meningeal enhancement: {with: [enhancement], is: abnormal enhancement, in: meninges, covers: [leptomeningeal enhancement, [pachymeningeal|dural enhancement]], zh: [脑膜强化]}
  toxoplasmosis: {is: infection, in: brain}
  neurocysticercosis: {en: [cysticercosis], is: infection, in: brain, zh: [脑囊虫]}
  cerebral atrophy: {en: [brain|cortical atrophy, cerebral|parenchymal|brain volume loss, involutional change, senescent change], is: atrophy, in: brain, short: [atrophy, volume loss, involution], covers: [cerebellar atrophy], de: [Hirnatrophie, Hirnvolumenminderung], fr: [atrophie cérébrale|cortico-sous-corticale], zh: [脑萎缩], codes: ["OIFM:OIFM_OIDM_786384"]}
  sulcal prominence: {en: [prominent|widened|enlarged cortical|cerebral| sulci], in: sulci, suggests: cerebral atrophy, with: [prominent|prominence|widened|widening|enlarged], apart: [prominence|prominent + ventricles_and_sulci], zh: [脑沟 增宽|加深]}
  cerebral edema: {en: [brain edema, brain|cerebral swelling], is: edema, in: brain, short: [edema], covers: [vasogenic|cytotoxic edema, [perilesional|peritumoral edema]], de: [Hirnödem], fr: [œdème cérébral], zh: [脑水肿]}
  midline shift: {en: [midline deviation|displacement, shift|displacement|deviation of the| midline structures|, left_to_right|right_to_left|subfalcine shift], apart: [shift|shifted + midline, displaced|deviated + midline|septum_pellucidum, shift|shifted + septum_pellucidum], is: mass effect, in: midline structures, abbr: [MLS], short: [leftward|rightward shift], de: [Mittellinienverlagerung, Mittellinienshift], fr: [déviation de la ligne médiane], zh: [中线 结构| 移位|偏移|左移|右移]}
  sulcal effacement: {en: [effacement of the| sulci, effaced sulci], is: mass effect, in: sulci, zh: [脑沟变浅]}
  cisternal effacement: {en: [basal cistern effacement], apart: [effacement|effaced + cistern], is: mass effect, in: basal cisterns, codes: ["OIFM:OIFM_OIDM_267712"]}
  ventricular effacement: {apart: [effacement|effaced|compression|compressed + ventricle], is: mass effect, in: cerebral ventricles}
  brain herniation: {en: [cerebral herniation], in: brain, short: [herniation], covers: [uncal|transtentorial|tonsillar herniation], apart: [cerebellar_tonsils + herniated|herniation|descent|downward], de: [Einklemmung, Herniation], fr: [engagement], zh: [脑疝]}
  subfalcine herniation: {is: [brain herniation, midline shift], in: brain, fr: [engagement sous-falcoriel], zh: [大脑镰下疝]}
  hydrocephalus: {misspelt: [hydrocephalous], en: [hydrocephaly], in: cerebral ventricles, not: [hydrocephalus ex vacuo, ex vacuo hydrocephalus], covers: [[NPH, normal_pressure hydrocephalus], communicating|obstructive hydrocephalus], de: [Hydrozephalus, Liquoraufstau], fr: [hydrocéphalie], zh: [脑积水], codes: ["OIFM:OIFM_GMTS_007816", "GAMUTS:7816"]}
  ventriculomegaly: {en: [enlarged|dilated lateral|third| ventricles, ventricular dilatation|dilation|enlargement], in: cerebral ventricles, suggests: hydrocephalus, not: [left|right ventricular dilatation|dilation|enlargement, ex vacuo ventricular| dilatation|dilation|enlargement, left|right ventricle, ex vacuo dilatation|dilation|enlargement, ex vacuo dilatation|dilation|enlargement + ventricle, left|right ventricle + enlarged|enlargement|dilated|dilatation|dilation], short: [ventricular prominence], apart: [ventricles|ventricular_system + enlarged|enlargement|dilated|dilatation|dilation], de: [Ventrikelerweiterung], fr: [ventriculomégalie, dilatation ventriculaire], zh: [侧脑室|脑室 增宽|扩张|扩大]}
  pneumocephalus: {en: [intracranial air|gas], in: brain, de: [Pneumozephalus], fr: [pneumencéphalie], zh: [颅内积气], codes: ["OIFM:OIFM_GMTS_007502", "GAMUTS:7502"]}
  intracranial mass: {en: [brain|intracranial|cerebral tumor|mass|neoplasm], is: mass, in: brain, short: [mass, tumor, neoplasm, neoplastic process], de: [Hirntumor], fr: [tumeur cérébrale], zh: [颅内占位, 脑肿瘤], codes: ["OIFM:OIFM_OIDM_119725"]}
  glioma: {is: [intracranial mass, tumor], covers: [[glioblastoma, GBM], astrocytoma, oligodendroglioma, ependymoma], de: [Gliom, Glioblastom], fr: [gliome, glioblastome], zh: [胶质瘤, 胶质母细胞瘤], codes: ["OIFM:OIFM_CDE_000115", "RADELEMENT:RDES115"]}
  meningioma: {is: [intracranial mass, tumor], in: meninges, de: [Meningeom], fr: [méningiome], zh: [脑膜瘤]}
  medulloblastoma: {is: [intracranial mass, cancer], in: posterior fossa, zh: [髓母细胞瘤]}
  hemangioblastoma: {is: [intracranial mass, tumor], in: posterior fossa}
  cerebral lymphoma: {en: [cns|brain lymphoma], is: [intracranial mass, lymphoma], in: brain}
  germinoma: {is: [intracranial mass, tumor], in: pineal gland, covers: [pineoblastoma, pineocytoma]}
  ring-enhancing lesion: {is: lesion, in: brain, suggests: intracranial mass}
  epidermoid cyst: {en: [epidermoid], is: cyst, in: extra-axial space}
  rathke cleft cyst: {en: [rathke's cleft cyst], is: cyst, in: pituitary}
  moyamoya disease: {en: [moyamoya], in: cerebral arteries, lasts: true}
  amyloid angiopathy: {abbr: [CAA], in: cerebral arteries, lasts: true}
  posterior reversible encephalopathy: {abbr: [PRES], in: brain}
  optic neuritis: {is: inflammation, in: orbit}
  orbital cellulitis: {is: cellulitis, in: orbit, covers: [[preseptal|periorbital cellulitis]]}
  nasal polyp: {en: [sinonasal polyposis], is: polyp, in: nasal cavity}
  otitis media: {is: inflammation, in: temporal bone}
  craniopharyngioma: {is: [intracranial mass, tumor], in: pituitary, zh: [颅咽管瘤]}
  brain metastasis: {en: [cerebral|intracranial metastasis], is: [intracranial mass, metastasis], in: brain, short: [metastasis, metastatic disease|lesion], de: [Hirnmetastase], fr: [métastase cérébrale], zh: [脑转移], codes: ["OIFM:OIFM_GMTS_006955", "GAMUTS:6955"]}
  pituitary adenoma: {is: [intracranial mass, adenoma], in: pituitary, covers: [macroadenoma, microadenoma, prolactinoma], de: [Hypophysenadenom], fr: [adénome hypophysaire], zh: [垂体瘤, 垂体 微| 腺瘤]}
  vestibular schwannoma: {en: [acoustic neuroma|schwannoma], is: [intracranial mass, nerve sheath tumor], de: [Akustikusneurinom], zh: [听神经瘤]}
  empty sella: {in: pituitary, zh: [空蝶鞍, 空泡蝶鞍]}
  arachnoid cyst: {is: cyst, in: extra-axial space, de: [Arachnoidalzyste], fr: [kyste arachnoïdien], zh: [蛛网膜囊肿]}
  colloid cyst: {is: cyst, zh: [胶样囊肿]}
  pineal cyst: {is: cyst, in: pineal gland, zh: [松果体囊肿]}
  choroid plexus cyst: {is: cyst, in: choroid plexus, zh: [脉络丛囊肿]}
  subependymal cyst: {is: cyst, in: cerebral ventricles, zh: [室管膜下囊肿]}
  brain abscess: {en: [cerebral abscess], is: abscess, in: brain, de: [Hirnabszess], zh: [脑脓肿]}
  meningitis: {is: infection, in: meninges, de: [Meningitis], fr: [méningite], zh: [脑膜炎]}
  encephalitis: {en: [cerebritis], is: inflammation, in: brain, de: [Enzephalitis], fr: [encéphalite], zh: [脑炎]}
  cerebral aneurysm: {en: [intracranial|berry aneurysm], is: aneurysm, in: cerebral arteries, short: [aneurysm], with: [outpouching], zh: [颅内动脉瘤], de: [Hirnaneurysma], fr: [anévrisme intracrânien], codes: ["OIFM:OIFM_MSFT_440456"]}
  large vessel occlusion: {abbr: [LVO], is: occlusion, in: cerebral arteries, with: [cutoff|cut_off], codes: ["OIFM:OIFM_MSFT_761982"]}
  vasospasm: {in: cerebral arteries, de: [Vasospasmus], fr: [vasospasme]}
  cavernoma: {en: [cavernous malformation|angioma], is: vascular malformation, in: brain, de: [Kavernom], fr: [cavernome], zh: [海绵状血管瘤]}
  developmental venous anomaly: {en: [venous angioma], abbr: [DVA], is: vascular malformation, in: brain}
  venous sinus thrombosis: {en: [sinus|cerebral_venous thrombosis], is: thrombosis, in: dural venous sinuses, de: [Sinusthrombose, Sinusvenenthrombose], fr: [thrombophlébite cérébrale], zh: [静脉窦血栓]}
  mesial temporal sclerosis: {en: [hippocampal sclerosis], in: hippocampus, zh: [海马硬化]}
  chiari malformation: {en: [chiari, tonsillar ectopia], in: posterior fossa, lasts: true, not: [budd chiari], zh: [小脑扁桃体下疝, Chiari畸形], codes: ["OIFM:OIFM_OIDM_456265"]}
  dandy-walker malformation: {en: [dandy walker], in: posterior fossa, lasts: true, zh: [Dandy-Walker畸形]}
  mega cisterna magna: {en: [enlarged cisterna magna], in: cisterna magna, zh: [大枕大池, 枕大池|后颅窝池 增宽|扩大]}
  vermian hypoplasia: {in: vermis, zh: [蚓部发育不良]}
  cerebellar hypoplasia: {in: cerebellum, zh: [小脑发育不良]}
  agenesis of the corpus callosum: {en: [callosal|corpus_callosum agenesis|dysgenesis, absent corpus callosum], in: corpus callosum, lasts: true, de: [Balkenagenesie], fr: [agénésie du corps calleux], zh: [胼胝体 缺如|发育不全|发育不良]}
  absent septum pellucidum: {in: septum pellucidum, zh: [透明隔 腔| 缺如|消失]}
  holoprosencephaly: {in: brain, zh: [前脑无裂畸形, 全前脑]}
  cortical malformation: {in: brain, covers: [cortical dysplasia, polymicrogyria, lissencephaly, pachygyria, schizencephaly], zh: [皮质发育 不良|畸形, 多小脑回, 无脑回, 巨脑回, 脑裂畸形]}
  gray matter heterotopia: {en: [heterotopia], in: brain, zh: [灰质异位]}
  encephalocele: {in: skull, zh: [脑膨出, 脑膜脑膨出]}
  skull fracture: {en: [calvarial|cranial fracture], is: fracture, in: skull, with: [fracture], covers: [occipital|parietal|temporal_bone fracture, [basilar|skull_base fracture]], de: [Schädelfraktur, Kalottenfraktur], fr: [fracture du crâne], zh: [颅骨骨折]}
  facial fracture: {is: fracture, in: facial bones, covers: [nasal|zygomatic|le_fort fracture, [orbital|blowout fracture]]}
  scalp hematoma: {is: [hematoma, soft tissue swelling], in: scalp, with: [hematoma], covers: [subgaleal|periorbital|facial hematoma, cephalohematoma], de: [Galeahämatom], zh: [头皮血肿]}
  hyperostosis: {in: skull, de: [Hyperostose], fr: [hyperostose]}
  craniosynostosis: {in: skull, lasts: true, zh: [颅缝早闭]}
  globe rupture: {en: [ruptured|open globe], in: orbit}
  retinal detachment: {in: orbit, de: [Netzhautablösung], fr: [décollement de rétine], zh: [视网膜脱离]}
  otosclerosis: {en: [otospongiosis], in: temporal bone, de: [Otosklerose], fr: [otospongiose], zh: [耳硬化]}
  dental caries: {en: [caries, carious], in: facial bones, de: [Karies], fr: [carie], zh: [龋齿]}
  periapical disease: {en: [periapical lucency|abscess|cyst, dental|odontogenic abscess|infection], in: facial bones}
  mandibular fracture: {is: facial fracture, in: mandible, de: [Unterkieferfraktur], zh: [下颌骨骨折]}
  mucocele: {in: paranasal sinuses, de: [Mukozele], fr: [mucocèle]}
  sinusitis: {en: [sinus disease, rhinosinusitis, pansinusitis], is: inflammation, in: paranasal sinuses, de: [Sinusitis], fr: [sinusite], zh: [鼻窦炎, 上颌窦炎, 筛窦炎]}
  mucosal thickening: {en: [mucoperiosteal thickening], is: thickening, de: [Schleimhautschwellung], fr: [épaississement muqueux], zh: [黏膜增厚, 粘膜增厚]}
  sinus opacification: {en: [sinus mucosal thickening], in: paranasal sinuses, suggests: sinusitis, with: [mucosal_thickening|mucoperiosteal_thickening|opacification|opacified|opacity|fluid|secretions], de with: [Schleimhautschwellung, Verschattung], fr with: [comblement, épaississement muqueux], zh with: [黏膜增厚, 粘膜增厚, 积液]}
  retention cyst: {en: [mucous|mucus retention cyst], is: cyst, in: paranasal sinuses, suggests: sinusitis, de: [Retentionszyste], zh: [黏膜下囊肿]}
  septal deviation: {en: [deviated nasal| septum], in: nasal cavity, de: [Septumdeviation], fr: [déviation septale], zh: [鼻中隔偏曲]}
  concha bullosa: {in: nasal cavity}
  mastoid effusion: {en: [mastoid opacification|fluid], in: temporal bone, suggests: mastoiditis, with: [fluid|opacification|opacified]}
  mastoiditis: {en: [otomastoiditis], is: inflammation, in: temporal bone, de: [Mastoiditis], fr: [mastoïdite], zh: [乳突炎], codes: ["OIFM:OIFM_GMTS_008323", "GAMUTS:8323"]}
  cholesteatoma: {in: temporal bone, de: [Cholesteatom], fr: [cholestéatome], zh: [胆脂瘤], codes: ["OIFM:OIFM_GMTS_008301", "GAMUTS:8301"]}
  proptosis: {en: [exophthalmos], in: orbit, de: [Exophthalmus], fr: [exophtalmie], codes: ["OIFM:OIFM_GMTS_024505", "GAMUTS:24505"]}

devices:
  ventricular shunt: {en: [ventriculoperitoneal|vp|ventriculoatrial shunt, shunt catheter|tubing], in: cerebral ventricles, de: [VP-Shunt], fr: [dérivation ventriculo-péritonéale], zh: [脑室腹腔分流], codes: ["OIFM:OIFM_OIDM_193529"]}
  ventricular drain: {en: [ventriculostomy, EVD], is: drain, in: cerebral ventricles, de: [Ventrikeldrainage], zh: [脑室引流]}
  aneurysm clip: {is: surgical clip, in: cerebral arteries, zh: [动脉瘤夹]}
  cochlear implant: {is: prosthesis, in: temporal bone, zh: [人工耳蜗]}

procedures:
  craniotomy: {in: skull, covers: [craniectomy, cranioplasty, burr hole], is: postoperative change, de: [Kraniotomie, Trepanation], fr: [craniotomie, volet crânien], zh: [开颅]}
  lens replacement: {en: [pseudophakia, cataract surgery], in: orbit}
