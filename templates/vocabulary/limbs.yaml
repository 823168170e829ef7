# The limbs. Model-written; docs/vocabulary.md explains the keys and credits the sources.
anatomy:
  limbs: {beside: [], en: [extremity], de: [Extremität], fr: [membre], zh: [四肢]}
  upper limb: {en: [upper extremity, arm], in: limbs, covers: [forearm], de: [Arm, Unterarm], fr: [membre supérieur], zh: [上肢]}
  shoulder: {en: [glenohumeral joint|], in: upper limb, covers: [glenoid], de: [Schulter], fr: [épaule], zh: [肩关节]}
  clavicle: {en: [clavicular], in: shoulder, de: [Klavikula], fr: [clavicule], zh: [锁骨]}
  scapula: {in: shoulder, covers: [acromion, coracoid], de: [Skapula], fr: [scapula, omoplate], zh: [肩胛骨]}
  acromioclavicular joint: {en: [acromioclavicular, ac joint], in: shoulder, de: [AC-Gelenk], zh: [肩锁关节]}
  rotator cuff: {in: shoulder, covers: [supraspinatus, infraspinatus, subscapularis, teres minor], de: [Rotatorenmanschette, Supraspinatussehne], fr: [coiffe des rotateurs], zh: [肩袖, 冈上肌]}
  biceps tendon: {en: [biceps], in: upper limb, de: [Bizepssehne], zh: [肱二头肌]}
  labrum: {en: [labral], in: limbs, de: [Labrum], fr: [labrum], zh: [盂唇]}
  humerus: {en: [humeral], in: upper limb, covers: [humeral head|neck], de: [Humerus], fr: [humérus], zh: [肱骨]}
  elbow: {in: upper limb, covers: [olecranon], de: [Ellenbogen], fr: [coude], zh: [肘关节]}
  radius: {in: upper limb, covers: [radial head|styloid|shaft], de: [Radius], fr: [radius], zh: [桡骨]}
  ulna: {in: upper limb, covers: [ulnar styloid|shaft], de: [Ulna], fr: [ulna, cubitus], zh: [尺骨]}
  wrist: {en: [carpal, carpus], in: upper limb, covers: [lunate], de: [Handgelenk], fr: [poignet], zh: [腕关节]}
  scaphoid: {in: wrist, de: [Skaphoid, Kahnbein], fr: [scaphoïde], zh: [舟骨]}
  triangular fibrocartilage: {en: [TFCC], in: wrist, zh: [三角纤维软骨]}
  scapholunate ligament: {en: [scapholunate], in: wrist}
  hand: {in: upper limb, covers: [finger, thumb, metacarpal], de: [Hand, Finger], fr: [main, doigt], zh: [手, 掌骨, 指骨]}
  lower limb: {en: [lower extremity, leg], in: limbs, covers: [thigh, calf], de: [Bein, Unterschenkel, Oberschenkel], fr: [membre inférieur], zh: [下肢]}
  hip: {in: lower limb, covers: [[acetabulum, acetabular]], de: [Hüfte, Hüftgelenk], fr: [hanche], zh: [髋关节, 髋臼]}
  femur: {in: lower limb, covers: [femoral head|neck|shaft|condyle, trochanter], de: [Femur], fr: [fémur], zh: [股骨, 股骨头]}
  knee: {in: lower limb, covers: [patellofemoral, tibiofemoral], de: [Knie, Kniegelenk], fr: [genou], zh: [膝关节]}
  patella: {en: [patellar], in: knee, de: [Patella], fr: [rotule], zh: [髌骨]}
  meniscus: {en: [meniscal], in: knee, de: [Meniskus], fr: [ménisque, méniscal], zh: [半月板]}
  anterior cruciate ligament: {en: [ACL], in: knee, de: [vorderes Kreuzband, VKB], fr: [ligament croisé antérieur, LCA], zh: [前交叉韧带]}
  posterior cruciate ligament: {en: [PCL], in: knee, de: [hinteres Kreuzband, HKB], fr: [ligament croisé postérieur, LCP], zh: [后交叉韧带]}
  collateral ligament: {in: limbs, covers: [[medial|tibial collateral ligament, MCL], [lateral|fibular collateral ligament, LCL]], de: [Kollateralband, Seitenband], fr: [ligament collatéral], zh: [副韧带]}
  tibia: {en: [tibial], in: lower limb, covers: [tibial plateau], de: [Tibia], fr: [tibia], zh: [胫骨]}
  fibula: {en: [fibular], in: lower limb, de: [Fibula], fr: [fibula, péroné], zh: [腓骨]}
  ankle: {en: [tibiotalar], in: lower limb, covers: [[malleolus, malleolar], [talus, talar]], de: [Sprunggelenk, OSG], fr: [cheville], zh: [踝关节]}
  talofibular ligament: {en: [ATFL], in: ankle, covers: [calcaneofibular ligament], de: [Außenband], zh: [距腓前韧带]}
  achilles tendon: {en: [achilles], in: ankle, de: [Achillessehne], fr: [tendon d'Achille], zh: [跟腱]}
  foot: {en: [feet], in: lower limb, covers: [toe, metatarsal, [calcaneus, calcaneal], midfoot, forefoot, hindfoot], de: [Fuß], fr: [pied], zh: [足, 跟骨, 跖骨]}
  leg veins: {in: lower limb, covers: [femoral|popliteal|saphenous|peroneal|tibial vein], de: [Beinvenen], zh: [下肢 深| 静脉, 大隐静脉]}
  leg arteries: {in: lower limb, covers: [femoral|popliteal|peroneal|tibial artery], de: [Beinarterien], zh: [下肢动脉, 股动脉]}

findings:
  clavicle fracture: {is: fracture, in: clavicle, de: [Klavikulafraktur], zh: [锁骨骨折], codes: ["OIFM:OIFM_OIDM_842151"]}
  humerus fracture: {en: [humeral fracture], is: fracture, in: humerus, covers: [supracondylar fracture], de: [Humerusfraktur], zh: [肱骨骨折], fr: [fracture de l'humérus], codes: ["OIFM:OIFM_CDE_000232", "RADELEMENT:RDES232"]}
  radius fracture: {en: [distal_radial fracture], is: fracture, in: radius, covers: [colles fracture], de: [Radiusfraktur], zh: [桡骨 远端| 骨折], fr: [fracture du radius]}
  scaphoid fracture: {is: fracture, in: scaphoid}
  hip fracture: {en: [proximal_femoral fracture], is: fracture, in: hip, covers: [[femoral_neck|subcapital fracture], intertrochanteric|subtrochanteric fracture], de: [Schenkelhalsfraktur], fr: [fracture du col fémoral], zh: [股骨颈骨折, 粗隆间骨折]}
  ankle fracture: {en: [malleolar fracture], is: fracture, in: ankle, covers: [bimalleolar|trimalleolar fracture], de: [Sprunggelenkfraktur], zh: [踝关节骨折]}
  tibial plateau fracture: {is: fracture, in: tibia, de: [Tibiakopffraktur], fr: [fracture du plateau tibial], zh: [胫骨平台骨折]}
  patellar fracture: {is: fracture, in: patella, de: [Patellafraktur], zh: [髌骨骨折]}
  metacarpal fracture: {is: fracture, in: hand, covers: [[boxer|boxer's fracture], bennett fracture], zh: [掌骨骨折]}
  metatarsal fracture: {is: fracture, in: foot, covers: [jones fracture], zh: [跖骨骨折]}
  lisfranc injury: {en: [lisfranc dislocation|fracture], in: foot, is: injury}
  fat pad sign: {en: [sail sign], in: elbow, suggests: joint effusion}
  patellar dislocation: {is: dislocation, in: patella, de: [Patellaluxation], zh: [髌骨脱位]}
  patella alta: {en: [high riding patella], in: patella, de: [Patellahochstand], zh: [高位髌骨]}
  shoulder dislocation: {en: [glenohumeral dislocation], is: dislocation, in: shoulder, de: [Schulterluxation], zh: [肩关节脱位]}
  hill-sachs lesion: {en: [hill sachs], in: shoulder, lasts: true}
  acromioclavicular separation: {en: [ac joint| separation], in: acromioclavicular joint}
  acromioclavicular osteoarthritis: {en: [ac|acromioclavicular joint| arthritis|arthrosis|arthropathy|osteoarthritis], with: [degenerative|degeneration|osteoarthritis|arthrosis|arthropathy|arthritis|hypertrophy|hypertrophic], is: osteoarthritis, in: acromioclavicular joint, de: [AC-Gelenkarthrose], fr: [arthrose acromio-claviculaire]}
  subacromial impingement: {en: [shoulder impingement], is: impingement, in: shoulder, fr: [conflit sous-acromial], zh: [肩峰下撞击]}
  tendon tear: {is: tear, in: tendon, de: [Sehnenruptur], fr: [rupture tendineuse], zh: [肌腱 撕裂|断裂]}
  ligament tear: {is: tear, in: ligament, de: [Bandruptur], fr: [rupture ligamentaire], zh: [韧带 撕裂|断裂]}
  rotator cuff tear: {en: [cuff tear], is: tendon tear, in: rotator cuff, with: [torn|tear|tearing|ruptured|rupture|disrupted|disruption], de: [Rotatorenmanschettenruptur], fr: [rupture de la coiffe], zh: [肩袖 撕裂|损伤]}
  labral tear: {is: tear, in: labrum, with: [torn|tear|tearing|ruptured|rupture|disrupted|disruption|detached|detachment], covers: [[slap tear|lesion], [bankart tear|lesion]], de: [Labrumläsion], zh: [盂唇 撕裂|损伤]}
  meniscal tear: {en: [meniscus tear], is: tear, in: meniscus, with: [torn|tear|tearing|ruptured|rupture|disrupted|disruption|macerated], covers: [bucket_handle tear], de: [Meniskusriss, Meniskusläsion], fr: [fissure méniscale], zh: [半月板 撕裂|损伤]}
  anterior cruciate ligament tear: {en: [ACL tear|rupture], is: ligament tear, in: anterior cruciate ligament, with: [torn|tear|tearing|ruptured|rupture|disrupted|disruption], de: [vordere Kreuzbandruptur], zh: [前交叉韧带 撕裂|断裂|损伤], fr: [rupture du LCA]}
  posterior cruciate ligament tear: {en: [PCL tear|rupture], with: [torn|tear|tearing|ruptured|rupture|disrupted|disruption], is: ligament tear, in: posterior cruciate ligament, de: [hintere Kreuzbandruptur], zh: [后交叉韧带 撕裂|断裂|损伤]}
  collateral ligament tear: {with: [torn|tear|tearing|ruptured|rupture|disrupted|disruption], is: ligament tear, in: collateral ligament, covers: [[MCL tear, medial collateral ligament tear], [LCL tear, lateral collateral ligament tear]], de: [Seitenbandruptur], zh: [副韧带 撕裂|断裂|损伤]}
  talofibular ligament tear: {en: [ATFL tear], with: [torn|tear|tearing|ruptured|rupture|disrupted|disruption], is: ligament tear, in: talofibular ligament, de: [Außenbandruptur]}
  scapholunate ligament tear: {en: [scapholunate tear|dissociation], with: [torn|tear|tearing|ruptured|rupture|disrupted|disruption], is: ligament tear, in: scapholunate ligament}
  triangular fibrocartilage tear: {en: [TFCC tear], with: [torn|tear|tearing|ruptured|rupture|disrupted|disruption|perforation], is: tear, in: triangular fibrocartilage}
  achilles tendon tear: {en: [achilles tear|rupture], with: [torn|tear|tearing|ruptured|rupture|disrupted|disruption], is: tendon tear, in: achilles tendon, de: [Achillessehnenruptur], zh: [跟腱 断裂|撕裂]}
  biceps tendon tear: {en: [biceps tear|rupture], with: [torn|tear|tearing|ruptured|rupture|disrupted|disruption], is: tendon tear, in: biceps tendon, de: [Bizepssehnenruptur]}
  discoid meniscus: {with: [discoid], in: meniscus, lasts: true, de: [Scheibenmeniskus], zh: [盘状半月板]}
  meniscal extrusion: {with: [extruded|extrusion], in: meniscus}
  sprain: {in: ligament, is: injury, de: [Distorsion], fr: [entorse], zh: [扭伤]}
  muscle strain: {en: [muscle tear, myotendinous strain|injury], in: muscle, is: injury, de: [Muskelzerrung], zh: [肌肉拉伤]}
  tendinopathy: {en: [tendinosis, tendinitis, tendonitis, tendinopathic], in: tendon, de: [Tendinopathie, Tendinose], fr: [tendinopathie, tendinite], zh: [肌腱 炎|病]}
  calcific tendinopathy: {en: [calcific tendinitis|tendonitis|tendinosis], is: tendinopathy, de: [Tendinosis calcarea, Kalkschulter], fr: [tendinopathie calcifiante], zh: [钙化性肌腱炎]}
  tenosynovitis: {is: inflammation, in: tendon, de: [Tendovaginitis], fr: [ténosynovite], zh: [腱鞘炎]}
  enthesopathy: {en: [enthesophyte, enthesitis], in: tendon, fr: [enthésopathie], codes: ["OIFM:OIFM_GMTS_025742", "GAMUTS:25742"]}
  bursitis: {en: [bursal fluid], is: inflammation, in: joint, apart: [fluid|distended|thickened + bursa], de: [Bursitis], fr: [bursite], zh: [滑囊炎]}
  synovitis: {en: [synovial thickening|hypertrophy], is: inflammation, in: joint, de: [Synovitis, Synovialitis], fr: [synovite], zh: [滑膜炎, 滑膜增厚]}
  pigmented villonodular synovitis: {en: [PVNS, tenosynovial giant cell tumor], is: synovitis}
  synovial plica: {en: [plica], in: knee, zh: [滑膜皱襞]}
  adhesive capsulitis: {en: [frozen shoulder], in: shoulder, zh: [肩周炎]}
  impingement: {de: [Impingement], zh: [撞击]}
  chondromalacia: {en: [chondrosis, chondropathy, cartilage|chondral loss|defect|thinning|fissure], in: cartilage, with: [thinning|loss|defect|fissure|fissuring|fibrillation|denuded], de: [Chondropathie, Knorpelschaden], fr: [chondropathie], zh: [软骨 损伤|软化]}
  osteochondral lesion: {en: [osteochondral defect, osteochondritis dissecans], in: cartilage, de: [Osteochondrosis dissecans], zh: [骨软骨损伤]}
  loose body: {en: [intra articular body], in: joint, de: [freier Gelenkkörper], zh: [游离体]}
  subchondral cyst: {en: [geode], is: cyst, in: joint, de: [Geröllzyste], fr: [géode]}
  baker cyst: {en: [baker's|popliteal cyst], is: cyst, in: knee, de: [Bakerzyste], fr: [kyste poplité], zh: [腘窝囊肿], codes: ["OIFM:OIFM_GMTS_012883", "GAMUTS:12883"]}
  ganglion cyst: {en: [synovial cyst], is: cyst, in: joint, de: [Ganglion], fr: [kyste synovial], zh: [腱鞘囊肿]}
  hip dysplasia: {en: [acetabular dysplasia, DDH], in: hip, de: [Hüftdysplasie], zh: [髋关节发育不良]}
  hallux valgus: {en: [bunion], is: deformity, in: foot, zh: [拇外翻], de: [Hallux valgus], fr: [hallux valgus]}
  pes planus: {en: [flatfoot, flat foot], is: deformity, in: foot, zh: [扁平足]}
  hammer toe: {en: [hammertoe, claw toe], is: deformity, in: foot}
  genu varum: {en: [varus deformity|angulation|alignment], is: deformity, in: knee, opposite: genu valgum, zh: [膝内翻]}
  genu valgum: {en: [valgus deformity|angulation|alignment], is: deformity, in: knee, not: [hallux valgus deformity], zh: [膝外翻]}
  perthes disease: {en: [perthes], is: osteonecrosis, in: hip}
  osgood-schlatter disease: {en: [osgood schlatter], in: knee}
  calcaneal spur: {en: [heel|plantar spur], is: osteophyte, in: foot, de: [Fersensporn], fr: [épine calcanéenne], zh: [跟骨骨刺]}
  plantar fasciitis: {is: inflammation, in: foot, zh: [足底筋膜炎]}
  epicondylitis: {en: [tennis elbow], is: inflammation, in: elbow}
  tarsal coalition: {in: foot, lasts: true, codes: ["OIFM:OIFM_CDE_000048", "RADELEMENT:RDES48"]}
  slipped capital femoral epiphysis: {en: [SCFE], in: hip, codes: ["OIFM:OIFM_GMTS_025653", "GAMUTS:25653"]}
  femoroacetabular impingement: {abbr: [FAI], is: impingement, in: hip, covers: [[cam deformity|morphology], [pincer deformity|morphology]]}
  morton neuroma: {en: [morton's|interdigital neuroma], in: foot}
  accessory ossicle: {in: bones, lasts: true, covers: [os trigonum|peroneum|acromiale, accessory navicular]}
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
  osteotomy: {in: bones, is: postoperative change}
  bunionectomy: {is: resection, in: foot}
  meniscectomy: {is: resection, in: meniscus}
  ligament reconstruction: {en: [ACL reconstruction|graft], in: ligament, is: postoperative change, de: [Kreuzbandplastik], fr: [ligamentoplastie], zh: [韧带重建]}
  rotator cuff repair: {in: rotator cuff, is: postoperative change}
