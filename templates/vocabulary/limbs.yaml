# The limbs. Model-written; docs/vocabulary.md explains the keys and credits the sources.
anatomy:
  limbs: {beside: [], en: [extremity], de: [Extremität], fr: [membre], zh: [四肢]}
  upper limb: {en: [upper extremity, arm, forearm], in: limbs, de: [Arm, Unterarm], fr: [membre supérieur], zh: [上肢]}
  shoulder: {en: [glenohumeral joint|, glenoid], in: upper limb, de: [Schulter], fr: [épaule], zh: [肩关节]}
  clavicle: {en: [clavicular], in: shoulder, de: [Klavikula], fr: [clavicule], zh: [锁骨]}
  scapula: {en: [acromion, coracoid], in: shoulder, de: [Skapula], fr: [scapula, omoplate], zh: [肩胛骨]}
  acromioclavicular joint: {en: [acromioclavicular, ac joint], in: shoulder, de: [AC-Gelenk], zh: [肩锁关节]}
  rotator cuff: {en: [supraspinatus, infraspinatus, subscapularis, teres minor], in: shoulder, de: [Rotatorenmanschette, Supraspinatussehne], fr: [coiffe des rotateurs], zh: [肩袖, 冈上肌]}
  biceps tendon: {en: [biceps], in: upper limb, de: [Bizepssehne], zh: [肱二头肌]}
  labrum: {en: [labral], in: limbs, de: [Labrum], fr: [labrum], zh: [盂唇]}
  humerus: {en: [humeral head|neck|], in: upper limb, de: [Humerus], fr: [humérus], zh: [肱骨]}
  elbow: {en: [olecranon], in: upper limb, de: [Ellenbogen], fr: [coude], zh: [肘关节]}
  radius: {en: [radial head|styloid|shaft], in: upper limb, de: [Radius], fr: [radius], zh: [桡骨]}
  ulna: {en: [ulnar styloid|shaft], in: upper limb, de: [Ulna], fr: [ulna, cubitus], zh: [尺骨]}
  wrist: {en: [carpal, carpus, lunate], in: upper limb, de: [Handgelenk], fr: [poignet], zh: [腕关节]}
  scaphoid: {in: wrist, de: [Skaphoid, Kahnbein], fr: [scaphoïde], zh: [舟骨]}
  hand: {en: [finger, thumb, metacarpal], in: upper limb, de: [Hand, Finger], fr: [main, doigt], zh: [手, 掌骨, 指骨]}
  lower limb: {en: [lower extremity, leg, thigh, calf], in: limbs, de: [Bein, Unterschenkel, Oberschenkel], fr: [membre inférieur], zh: [下肢]}
  hip: {en: [acetabulum, acetabular], in: lower limb, de: [Hüfte, Hüftgelenk], fr: [hanche], zh: [髋关节, 髋臼]}
  femur: {en: [femoral head|neck|shaft|condyle, trochanter], in: lower limb, de: [Femur], fr: [fémur], zh: [股骨, 股骨头]}
  knee: {en: [patellofemoral, tibiofemoral], in: lower limb, de: [Knie, Kniegelenk], fr: [genou], zh: [膝关节]}
  patella: {en: [patellar], in: knee, de: [Patella], fr: [rotule], zh: [髌骨]}
  meniscus: {en: [meniscal], in: knee, de: [Meniskus], fr: [ménisque, méniscal], zh: [半月板]}
  anterior cruciate ligament: {en: [ACL], in: knee, de: [vorderes Kreuzband, VKB], fr: [ligament croisé antérieur, LCA], zh: [前交叉韧带]}
  posterior cruciate ligament: {en: [PCL], in: knee, de: [hinteres Kreuzband, HKB], fr: [ligament croisé postérieur, LCP], zh: [后交叉韧带]}
  collateral ligament: {en: [MCL, LCL], in: limbs, de: [Kollateralband, Seitenband], fr: [ligament collatéral], zh: [副韧带]}
  tibia: {en: [tibial plateau|], in: lower limb, de: [Tibia], fr: [tibia], zh: [胫骨]}
  fibula: {en: [fibular], in: lower limb, de: [Fibula], fr: [fibula, péroné], zh: [腓骨]}
  ankle: {en: [malleolus, malleolar, talus, talar, tibiotalar], in: lower limb, de: [Sprunggelenk, OSG], fr: [cheville], zh: [踝关节]}
  achilles tendon: {en: [achilles], in: ankle, de: [Achillessehne], fr: [tendon d'Achille], zh: [跟腱]}
  foot: {en: [feet, toe, metatarsal, calcaneus, calcaneal, midfoot, forefoot, hindfoot], in: lower limb, de: [Fuß], fr: [pied], zh: [足, 跟骨, 跖骨]}
  leg veins: {en: [femoral|popliteal|saphenous|peroneal|tibial vein], in: lower limb, de: [Beinvenen], zh: [下肢 深| 静脉, 大隐静脉]}
  leg arteries: {en: [femoral|popliteal|peroneal|tibial artery], in: lower limb, de: [Beinarterien], zh: [下肢动脉, 股动脉]}

findings:
  clavicle fracture: {is: fracture, in: clavicle, de: [Klavikulafraktur], zh: [锁骨骨折], codes: ["OIFM:OIFM_OIDM_842151"]}
  humerus fracture: {en: [humeral|supracondylar fracture], is: fracture, in: humerus, de: [Humerusfraktur], zh: [肱骨骨折], codes: ["OIFM:OIFM_CDE_000232", "RADELEMENT:RDES232"]}
  radius fracture: {en: [colles|distal_radial fracture], is: fracture, in: radius, de: [Radiusfraktur], zh: [桡骨 远端| 骨折]}
  scaphoid fracture: {is: fracture, in: scaphoid}
  hip fracture: {en: [femoral_neck|intertrochanteric|subcapital|subtrochanteric|proximal_femoral fracture], is: fracture, in: hip, de: [Schenkelhalsfraktur], fr: [fracture du col fémoral], zh: [股骨颈骨折]}
  ankle fracture: {en: [malleolar|bimalleolar|trimalleolar fracture], is: fracture, in: ankle, de: [Sprunggelenkfraktur]}
  shoulder dislocation: {en: [glenohumeral dislocation], is: dislocation, in: shoulder, de: [Schulterluxation], zh: [肩关节脱位]}
  hill-sachs lesion: {en: [hill sachs], in: shoulder, lasts: true}
  acromioclavicular separation: {en: [ac joint| separation], in: acromioclavicular joint}
  tendon tear: {is: tear, in: tendon, de: [Sehnenruptur], fr: [rupture tendineuse], zh: [肌腱 撕裂|断裂]}
  ligament tear: {is: tear, in: ligament, de: [Bandruptur], fr: [rupture ligamentaire], zh: [韧带 撕裂|断裂]}
  rotator cuff tear: {en: [cuff tear], is: tendon tear, in: rotator cuff, de: [Rotatorenmanschettenruptur], fr: [rupture de la coiffe], zh: [肩袖 撕裂|损伤]}
  labral tear: {en: [slap|bankart tear|lesion], is: tear, in: labrum, de: [Labrumläsion], zh: [盂唇 撕裂|损伤]}
  meniscal tear: {en: [meniscus|bucket_handle tear], is: tear, in: meniscus, de: [Meniskusriss, Meniskusläsion], fr: [fissure méniscale], zh: [半月板 撕裂|损伤]}
  anterior cruciate ligament tear: {en: [ACL tear|rupture], is: ligament tear, in: anterior cruciate ligament, de: [vordere Kreuzbandruptur], zh: [前交叉韧带 撕裂|断裂|损伤]}
  sprain: {in: ligament, de: [Distorsion], fr: [entorse], zh: [扭伤]}
  muscle strain: {en: [muscle tear], in: muscle, de: [Muskelzerrung], zh: [肌肉拉伤]}
  tendinopathy: {en: [tendinosis, tendinitis, tendonitis], in: tendon, de: [Tendinopathie, Tendinose], fr: [tendinopathie, tendinite], zh: [肌腱 炎|病]}
  tenosynovitis: {is: inflammation, in: tendon, de: [Tendovaginitis], fr: [ténosynovite], zh: [腱鞘炎]}
  enthesopathy: {en: [enthesophyte, enthesitis], in: tendon, fr: [enthésopathie], codes: ["OIFM:OIFM_GMTS_025742", "GAMUTS:25742"]}
  bursitis: {en: [bursal fluid], is: inflammation, in: joint, de: [Bursitis], fr: [bursite], zh: [滑囊炎]}
  synovitis: {en: [synovial thickening|hypertrophy], is: inflammation, in: joint, de: [Synovitis, Synovialitis], fr: [synovite], zh: [滑膜炎, 滑膜增厚]}
  adhesive capsulitis: {en: [frozen shoulder], in: shoulder, zh: [肩周炎]}
  impingement: {de: [Impingement], zh: [撞击]}
  chondromalacia: {en: [chondrosis, chondropathy, cartilage|chondral loss|defect|thinning|fissure], in: cartilage, de: [Chondropathie, Knorpelschaden], fr: [chondropathie], zh: [软骨 损伤|软化]}
  osteochondral lesion: {en: [osteochondral defect, osteochondritis dissecans], in: cartilage}
  loose body: {en: [intra articular body], in: joint, de: [freier Gelenkkörper], zh: [游离体]}
  subchondral cyst: {en: [geode], is: cyst, in: joint, de: [Geröllzyste], fr: [géode]}
  baker cyst: {en: [baker's|popliteal cyst], is: cyst, in: knee, de: [Bakerzyste], fr: [kyste poplité], zh: [腘窝囊肿], codes: ["OIFM:OIFM_GMTS_012883", "GAMUTS:12883"]}
  ganglion cyst: {en: [synovial cyst], is: cyst, in: joint, de: [Ganglion], fr: [kyste synovial], zh: [腱鞘囊肿]}
  hip dysplasia: {en: [acetabular dysplasia, DDH], in: hip, de: [Hüftdysplasie], zh: [髋关节发育不良]}
  hallux valgus: {en: [bunion], is: deformity, in: foot, zh: [拇外翻]}
  pes planus: {en: [flatfoot, flat foot], is: deformity, in: foot, zh: [扁平足]}
  calcaneal spur: {en: [heel|plantar spur], is: osteophyte, in: foot, de: [Fersensporn], fr: [épine calcanéenne], zh: [跟骨骨刺]}
  plantar fasciitis: {is: inflammation, in: foot, zh: [足底筋膜炎]}
  epicondylitis: {en: [tennis elbow], is: inflammation, in: elbow}
  tarsal coalition: {in: foot, lasts: true, codes: ["OIFM:OIFM_CDE_000048", "RADELEMENT:RDES48"]}
  slipped capital femoral epiphysis: {en: [SCFE], in: hip, codes: ["OIFM:OIFM_GMTS_025653", "GAMUTS:25653"]}
  femoroacetabular impingement: {en: [cam|pincer deformity|morphology], abbr: [FAI], is: impingement, in: hip}
  morton neuroma: {en: [morton's|interdigital neuroma], in: foot}
  accessory ossicle: {en: [os trigonum|peroneum|acromiale, accessory navicular], in: bones, lasts: true}
  carpal tunnel syndrome: {in: wrist, de: [Karpaltunnelsyndrom], zh: [腕管综合征]}
  deep vein thrombosis: {en: [deep venous thrombosis|thrombus, DVT], is: thrombosis, in: leg veins, apart: [thrombus|thrombosis|clot|noncompressible|non_compressible + femoral_vein|popliteal_vein|tibial_vein|peroneal_vein], de: [tiefe Beinvenenthrombose|Venenthrombose, TVT], fr: [thrombose veineuse profonde, TVP], zh: [深静脉血栓]}
  thrombophlebitis: {is: thrombosis, in: vein, de: [Thrombophlebitis]}
  venous insufficiency: {en: [venous reflux], in: leg veins, fr: [insuffisance veineuse], zh: [静脉瓣功能不全]}
  peripheral arterial disease: {en: [peripheral vascular|artery disease], abbr: [PVD], is: atherosclerosis, in: leg arteries, de: [pAVK], fr: [AOMI]}

devices:
  hip replacement: {en: [hip arthroplasty|prosthesis|hemiarthroplasty], abbr: [THA, THR], is: joint replacement, in: hip, de: [Hüft-TEP], fr: [prothèse de hanche, PTH], zh: [髋关节置换]}
  knee replacement: {en: [knee arthroplasty|prosthesis], abbr: [TKA, TKR], is: joint replacement, in: knee, de: [Knie-TEP], fr: [prothèse de genou, PTG], zh: [膝关节置换]}
  shoulder replacement: {en: [shoulder arthroplasty|prosthesis], is: joint replacement, in: shoulder, codes: ["OIFM:OIFM_OIDM_466205"]}
  splint: {en: [plaster|fiberglass|overlying cast], in: limbs, de: [Gips], fr: [plâtre], zh: [石膏]}

procedures:
  amputation: {in: limbs, de: [Amputation], fr: [amputation], zh: [截肢]}
  osteotomy: {in: bones}
  bunionectomy: {is: resection, in: foot}
  meniscectomy: {is: resection, in: meniscus}
  ligament reconstruction: {en: [ACL reconstruction|graft], in: ligament, de: [Kreuzbandplastik], fr: [ligamentoplastie], zh: [韧带重建]}
  rotator cuff repair: {in: rotator cuff}
