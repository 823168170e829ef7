# The abdomen. Model-written; docs/vocabulary.md explains the keys and credits the sources.
anatomy:
  abdomen: {beside: [pelvis, spine], en: [abdominal, intra abdominal, intraabdominal], de: [Abdomen, Bauch], fr: [abdomen, abdominal], zh: [腹部]}
  liver: {en: [hepatic, intrahepatic], in: abdomen, not: [hepatic flexure], covers: [caudate lobe], de: [Leber, hepatisch], fr: [foie, hépatique], zh: [肝, 肝脏, 肝实质, 肝内]}
  portal vein: {en: [portal venous system], in: liver, de: [Pfortader], fr: [veine|tronc porte], zh: [门静脉, 门脉]}
  biliary system: {en: [biliary tree|tract|], in: abdomen, de: [Gallenwege], fr: [voies biliaires], zh: [胆道, 胆系]}
  gallbladder: {en: [gall bladder], abbr: [GB], in: biliary system, de: [Gallenblase], fr: [vésicule biliaire|], zh: [胆囊]}
  bile duct: {en: [common bile|hepatic| duct, biliary duct, CBD], in: biliary system, covers: [cystic duct], de: [Gallengang, Ductus choledochus, DHC], fr: [cholédoque, voie biliaire principale], zh: [胆管, 胆总管]}
  pancreas: {en: [pancreatic, peripancreatic], in: abdomen, de: [Pankreas], fr: [pancréas, pancréatique], zh: [胰腺, 胰]}
  pancreatic duct: {in: pancreas, de: [Pankreasgang], fr: [Wirsung], zh: [胰管]}
  spleen: {en: [splenic], in: abdomen, not: [splenic flexure], de: [Milz], fr: [rate, splénique], zh: [脾, 脾脏]}
  adrenal gland: {en: [adrenal, suprarenal gland], in: abdomen, de: [Nebenniere], fr: [surrénale, surrénalien], zh: [肾上腺]}
  urinary tract: {en: [urinary system|, genitourinary], in: abdomen, de: [Harnwege], fr: [voies urinaires], zh: [泌尿系]}
  kidney: {en: [renal, perinephric], in: urinary tract, de: [Niere, renal], fr: [rein, rénal], zh: [肾, 肾脏]}
  collecting system: {en: [renal pelvis|pelvic, calyx, calyceal, pelvicalyceal system|], in: kidney, de: [Nierenbecken], fr: [cavités pyélocalicielles], zh: [肾盂, 肾盏, 集合系统]}
  ureter: {en: [ureteral, ureteric], in: urinary tract, covers: [[ureterovesical junction, UVJ], [ureteropelvic junction, UPJ]], de: [Ureter, Harnleiter], fr: [uretère, urétéral], zh: [输尿管]}
  stomach: {en: [gastric], in: abdomen, covers: [pylorus], de: [Magen], fr: [estomac, gastrique], zh: [胃]}
  bowel: {en: [intestine, intestinal, bowel loop|wall, gastrointestinal tract], in: abdomen, de: [Darm], fr: [intestin, anses digestives], zh: [肠管, 肠道]}
  small bowel: {en: [small intestine], in: bowel, covers: [[jejunum, jejunal], [ileum, ileal]], de: [Dünndarm], fr: [grêle, iléon], zh: [小肠, 空肠, 回肠]}
  duodenum: {en: [duodenal], in: small bowel, de: [Duodenum], fr: [duodénum], zh: [十二指肠]}
  colon: {en: [colonic, large bowel|intestine], in: bowel, not: [sigmoid sinus], covers: [sigmoid, [cecum, cecal], hepatic|splenic flexure], de: [Kolon, Dickdarm, Sigma], fr: [côlon, colique, sigmoïde], zh: [结肠, 盲肠]}
  appendix: {en: [appendiceal, periappendiceal], in: bowel, de: [Appendix], fr: [appendice], zh: [阑尾]}
  peritoneum: {en: [peritoneal cavity|, intraperitoneal], in: abdomen, covers: [[omentum, omental]], de: [Peritoneum], fr: [péritoine, péritonéal], zh: [腹膜, 腹腔, 网膜]}
  mesentery: {en: [mesenteric], in: peritoneum, de: [Mesenterium], fr: [mésentère], zh: [肠系膜]}
  retroperitoneum: {en: [retroperitoneal, para aortic, paraaortic, periaortic], in: abdomen, de: [Retroperitoneum], fr: [rétropéritoine], zh: [腹膜后]}
  abdominal aorta: {en: [infrarenal aorta], in: retroperitoneum, de: [Bauchaorta], fr: [aorte abdominale], zh: [腹主动脉]}
  inferior vena cava: {en: [IVC], in: retroperitoneum, de: [untere Hohlvene], fr: [veine cave inférieure], zh: [下腔静脉]}
  abdominal wall: {in: abdomen, de: [Bauchwand, Bauchdecke], fr: [paroi abdominale], zh: [腹壁]}

findings:
  # Peritoneum and wall
  pneumoperitoneum: {en: [free air|gas, free intraperitoneal|intra_abdominal|intraabdominal|abdominal|peritoneal|subdiaphragmatic air|gas, intraperitoneal|subdiaphragmatic|extraluminal free| air|gas], in: peritoneum, apart: [air|gas + under_the_diaphragm|beneath_the_diaphragm|peritoneal_cavity, air|gas + extraluminal|outside_the_bowel|outside_the_lumen], suggests: perforation, de: [freie Luft, Pneumoperitoneum], fr: [pneumopéritoine], zh: [气腹, 游离气体], codes: ["OIFM:OIFM_CDE_000228", "RADELEMENT:RDES228"]}
  free fluid: {en: [ascites, ascitic fluid, free intraperitoneal|intra_abdominal|intraabdominal|abdominal|peritoneal|pelvic fluid, intraperitoneal|peritoneal|pelvic fluid, fluid in the pelvis|abdomen], apart: [fluid + cul_de_sac|pouch_of_douglas|paracolic_gutter, fluid + morison|morrison|peritoneal_cavity, fluid_in|fluid_within + the_pelvis|the_abdomen], in: peritoneum, not: [pelvic|peritoneal|intraperitoneal fluid collection], covers: [perihepatic|perisplenic fluid], de: [freie Flüssigkeit, Aszites], fr: [ascite, épanchement intrapéritonéal|péritonéal, liquide libre], zh: [腹水, 腹腔积液, 盆腔积液, 游离液体], fr apart: [épanchement|liquide + Douglas], de apart: [Flüssigkeit + Douglas], codes: ["OIFM:OIFM_GMTS_000480", "GAMUTS:480"]}
  hemoperitoneum: {is: [free fluid, hemorrhage], in: peritoneum, de: [Hämoperitoneum], fr: [hémopéritoine], zh: [腹腔积血]}
  peritonitis: {is: inflammation, in: peritoneum, de: [Peritonitis], fr: [péritonite], zh: [腹膜炎]}
  peritoneal carcinomatosis: {en: [carcinomatosis, omental cake|caking, peritoneal implant|deposit|metastasis], is: metastasis, in: peritoneum, de: [Peritonealkarzinose], fr: [carcinose péritonéale], zh: [腹膜转移]}
  abdominal abscess: {is: abscess, in: abdomen, zh: [腹腔脓肿], codes: ["OIFM:OIFM_GMTS_004244", "GAMUTS:4244"]}
  retroperitoneal lymphadenopathy: {en: [retroperitoneal adenopathy], is: lymphadenopathy, in: retroperitoneum, zh: [腹膜后淋巴结肿大]}
  retroperitoneal hematoma: {en: [retroperitoneal hemorrhage], is: hematoma, in: retroperitoneum}
  mesenteric adenitis: {en: [mesenteric lymphadenitis], is: lymphadenopathy, in: mesentery, zh: [肠系膜淋巴结炎]}
  mesenteric panniculitis: {en: [sclerosing mesenteritis, misty mesentery], is: inflammation, in: mesentery, zh: [肠系膜脂膜炎]}
  omental infarct: {is: infarct, in: peritoneum}
  retroperitoneal fibrosis: {is: fibrosis, in: retroperitoneum, de: [Morbus Ormond], zh: [腹膜后纤维化]}
  psoas abscess: {en: [iliopsoas abscess], is: abscess, in: retroperitoneum}
  abdominal aortic aneurysm: {en: [AAA], is: aortic aneurysm, in: abdominal aorta, de: [Bauchaortenaneurysma], fr: [anévrisme de l'aorte abdominale], zh: [腹主动脉瘤], codes: ["OIFM:OIFM_MSFT_134126"]}
  ventral hernia: {en: [abdominal_wall hernia], is: hernia, in: abdominal wall, covers: [incisional|spigelian|parastomal hernia], de: [Narbenhernie, Bauchwandhernie], fr: [éventration], zh: [切口疝, 腹壁疝]}
  umbilical hernia: {en: [periumbilical|paraumbilical hernia], is: ventral hernia, de: [Nabelhernie], fr: [hernie ombilicale], zh: [脐疝]}
  inguinal hernia: {en: [groin hernia, inguinoscrotal hernia], is: hernia, in: abdominal wall, de: [Leistenhernie], fr: [hernie inguinale], zh: [腹股沟疝]}
  femoral hernia: {is: hernia, in: abdominal wall, de: [Schenkelhernie], fr: [hernie crurale], zh: [股疝]}
  rectus diastasis: {en: [diastasis recti], in: abdominal wall, de: [Rektusdiastase], zh: [腹直肌分离]}

  # Liver, bile ducts, pancreas and spleen
  hepatic steatosis: {en: [fatty liver, steatosis, hepatosteatosis], short: [fatty infiltration], not: [fatty infiltration + pancreas|pancreatic|muscle|muscles], in: liver, with: [fatty_infiltration|fatty_change|fatty_metamorphosis|fatty_replacement], de: [Fettleber, Steatosis hepatis, Leberverfettung], fr: [stéatose, stéatosique], zh: [脂肪肝, 肝脂肪 浸润|变性], codes: ["OIFM:OIFM_GMTS_022461", "GAMUTS:22461"]}
  echogenic liver: {with: [increased echogenicity, increased in echogenicity, diffusely echogenic|hypodense|hypoattenuating, diffuse|diffusely decreased|low in| attenuation|density], in: liver, suggests: hepatic steatosis}
  cirrhosis: {en: [cirrhotic], in: liver, lasts: true, de: [Leberzirrhose, Zirrhose], fr: [cirrhose], zh: [肝硬化], codes: ["OIFM:OIFM_GMTS_022460", "GAMUTS:22460"]}
  hepatomegaly: {en: [enlarged liver], in: liver, with: [enlarged|enlargement], de: [Hepatomegalie], fr: [hépatomégalie], zh: [肝 脏| 肿大|增大, 肝大], de with: [vergrößert], fr with: [augmenté|augmentation de volume|taille], zh with: [增大, 肿大], codes: ["OIFM:OIFM_GMTS_001845", "GAMUTS:1845"]}
  hepatosplenomegaly: {is: [hepatomegaly, splenomegaly], de: [Hepatosplenomegalie], fr: [hépatosplénomégalie], zh: [肝脾肿大]}
  hepatitis: {is: inflammation, in: liver, de: [Hepatitis], fr: [hépatite], zh: [肝炎]}
  liver lesion: {en: [hepatic lesion], is: lesion, in: liver, with: [hypodensity|mass|nodule, low_attenuation|low_density|hypodense|hypoattenuating|hypoechoic|hyperechoic|enhancing focus|foci|area], de: [Leberläsion, Leberherd], fr: [lésion hépatique], zh: [肝 内|脏| 占位|病灶], codes: ["OIFM:OIFM_OIDM_160831"]}
  hepatic cyst: {en: [liver cyst], is: [cyst, liver lesion], in: liver, de: [Leberzyste], fr: [kyste hépatique|biliaire], zh: [肝囊肿]}
  hepatic hemangioma: {en: [liver hemangioma], is: [hemangioma, liver lesion], in: liver, de: [Leberhämangiom], fr: [angiome hépatique], zh: [肝血管瘤], codes: ["OIFM:OIFM_MGB_397436"]}
  focal nodular hyperplasia: {en: [FNH], is: liver lesion, zh: [局灶性结节 性| 增生]}
  hepatocellular carcinoma: {en: [HCC, hepatoma], is: [cancer, liver lesion, mass], in: liver, de: [HCC], fr: [carcinome hépatocellulaire, CHC], zh: [肝癌, 肝细胞癌]}
  liver metastasis: {en: [hepatic metastasis], is: [metastasis, liver lesion], in: liver, de: [Lebermetastase], fr: [métastase hépatique], zh: [肝转移]}
  liver abscess: {en: [hepatic abscess], is: [abscess, liver lesion], in: liver, de: [Leberabszess], fr: [abcès hépatique], zh: [肝脓肿]}
  liver laceration: {en: [hepatic laceration], is: laceration, in: liver}
  hepatic adenoma: {en: [hepatocellular adenoma], is: [adenoma, liver lesion], in: liver}
  hydatid cyst: {en: [echinococcal cyst, echinococcosis], is: cyst, de: [Echinokokkuszyste], fr: [kyste hydatique], zh: [包虫]}
  hemochromatosis: {en: [iron overload], in: liver, lasts: true}
  budd-chiari syndrome: {en: [budd chiari, hepatic vein thrombosis], in: liver, zh: [布加综合征]}
  periportal edema: {is: edema, in: liver}
  portal hypertension: {in: portal vein, de: [portale Hypertension], fr: [hypertension portale], zh: [门 静| 脉高压], codes: ["OIFM:OIFM_GMTS_001651", "GAMUTS:1651"]}
  portal vein thrombosis: {is: thrombosis, in: portal vein, de: [Pfortaderthrombose], fr: [thrombose portale], zh: [门静脉血栓], codes: ["OIFM:OIFM_GMTS_035534", "GAMUTS:35534"]}
  portal venous gas: {en: [portal vein|venous air|gas], in: portal vein, zh: [门静脉积气], codes: ["OIFM:OIFM_GMTS_002852", "GAMUTS:2852"]}
  gallstone: {en: [cholelithiasis, cholecystolithiasis, gall stone, gallbladder stone|calculus, calculous cholecystitis, biliary calculus|stone], is: stone, in: gallbladder, de: [Gallenstein, Cholezystolithiasis, Cholelithiasis, Gallenblasenstein], fr: [lithiase vésiculaire|biliaire, calcul vésiculaire, vésicule lithiasique], zh: [胆囊结石, 胆结石, 胆石症], fr with: [calcul, lithiase], codes: ["OIFM:OIFM_GMTS_022482", "GAMUTS:22482"]}
  choledocholithiasis: {en: [bile_duct|common_duct|cbd stone|calculus], is: gallstone, in: bile duct, de: [Choledocholithiasis], fr: [lithiase cholédocienne], zh: [胆总管结石, 胆管结石], codes: ["OIFM:OIFM_CDE_000159", "RADELEMENT:RDES159"]}
  gallbladder sludge: {en: [sludge], in: gallbladder, de: [Sludge], fr: [sludge, boue biliaire], zh: [胆泥, 胆汁淤积]}
  gallbladder distension: {en: [gallbladder hydrops, hydropic gallbladder], with: [distended|distension|distention], in: gallbladder, de: [Gallenblasenhydrops], zh: [胆囊增大]}
  echogenic gallbladder focus: {with: [shadowing focus|foci, echogenic focus|foci], in: gallbladder, suggests: gallstone}
  porcelain gallbladder: {is: calcification, in: gallbladder}
  cholecystitis: {is: inflammation, in: gallbladder, en: [gallbladder inflammation], de: [Cholezystitis], fr: [cholécystite], zh: [胆囊炎], codes: ["OIFM:OIFM_GMTS_000570", "GAMUTS:570"]}
  gallbladder wall thickening: {en: [thickened gallbladder wall|], is: thickening, in: gallbladder, with: [thickened|thickening|thick_walled], suggests: cholecystitis, zh: [胆囊壁 增厚|毛糙], de: [Gallenblasenwandverdickung]}
  pericholecystic fluid: {in: gallbladder, suggests: cholecystitis, codes: ["OIFM:OIFM_GMTS_003554", "GAMUTS:3554"]}
  gallbladder polyp: {is: polyp, in: gallbladder, de: [Gallenblasenpolyp], zh: [胆囊息肉], fr: [polype vésiculaire]}
  adenomyomatosis: {in: gallbladder, zh: [胆囊腺肌 症|增生症]}
  biliary dilatation: {en: [biliary|bile_duct|biliary_duct|biliary_ductal|intrahepatic_ductal dilatation|dilation, dilated common|intrahepatic| bile duct], is: dilatation, in: bile duct, with: [dilated|dilatation|dilation], de: [Cholestase, Gallengangserweiterung], fr: [dilatation des voies biliaires], zh: [胆管扩张, 胆总管扩张], de with: [erweitert], fr with: [dilaté], codes: ["OIFM:OIFM_GMTS_005226", "GAMUTS:5226"]}
  cholangitis: {is: inflammation, in: bile duct, de: [Cholangitis], fr: [angiocholite], zh: [胆管炎]}
  cholangiocarcinoma: {is: cancer, in: bile duct, fr: [cholangiocarcinome], zh: [胆管癌]}
  pneumobilia: {en: [biliary air|gas], in: bile duct, de: [Aerobilie], fr: [aérobilie], zh: [胆道积气], codes: ["OIFM:OIFM_OIDM_541862"]}
  biloma: {en: [bile leak], is: fluid collection, in: biliary system}
  choledochal cyst: {is: cyst, in: bile duct, zh: [胆总管囊肿]}
  pancreatitis: {is: inflammation, in: pancreas, en: [pancreatic inflammation], de: [Pankreatitis], fr: [pancréatite], zh: [胰腺炎]}
  pancreatic cyst: {is: cyst, in: pancreas, covers: [[intraductal papillary mucinous neoplasm, IPMN]], de: [Pankreaszyste], zh: [胰腺囊肿]}
  pseudocyst: {is: fluid collection, in: pancreas, de: [Pseudozyste], fr: [pseudokyste], zh: [假性囊肿]}
  peripancreatic fluid: {in: pancreas, suggests: pancreatitis, en: [peripancreatic fat| stranding|edema], codes: ["OIFM:OIFM_OIDM_920919"]}
  pancreatic cancer: {en: [pancreatic carcinoma|adenocarcinoma], is: cancer, in: pancreas, de: [Pankreaskarzinom], fr: [cancer du pancréas], zh: [胰腺癌]}
  pancreatic duct dilatation: {en: [dilated pancreatic duct, pancreatic duct|ductal dilation|dilatation], is: dilatation, in: pancreatic duct, with: [dilated|dilatation|dilation], zh: [胰管扩张], codes: ["OIFM:OIFM_GMTS_002674", "GAMUTS:2674"]}
  splenomegaly: {en: [enlarged spleen, splenic enlargement], in: spleen, with: [enlarged|enlargement], de: [Splenomegalie], fr: [splénomégalie], zh: [脾 脏| 肿大|增大, 脾大], de with: [vergrößert], fr with: [augmenté|augmentation de volume|taille], zh with: [增大, 肿大], codes: ["OIFM:OIFM_GMTS_003565", "GAMUTS:3565"]}
  accessory spleen: {en: [splenule, splenunculus], in: spleen, de: [Nebenmilz], fr: [rate accessoire], zh: [副脾]}
  splenic laceration: {en: [splenic rupture], is: laceration, in: spleen, de: [Milzruptur], zh: [脾破裂], fr: [fracture de rate]}
  splenic infarct: {is: infarct, in: spleen, de: [Milzinfarkt], zh: [脾梗死], codes: ["OIFM:OIFM_GMTS_004041", "GAMUTS:4041"]}

  # Adrenal glands and kidneys
  adrenal nodule: {is: [nodule, mass], in: adrenal gland, fr: [nodule surrénalien], zh: [肾上腺结节], codes: ["OIFM:OIFM_CDE_000003", "RADELEMENT:RDES3"]}
  adrenal adenoma: {is: [adenoma, adrenal nodule], in: adrenal gland, de: [Nebennierenadenom], zh: [肾上腺腺瘤], fr: [adénome surrénalien]}
  adrenal hyperplasia: {with: [thickened|thickening|hyperplasia], in: adrenal gland, zh: [肾上腺 增生|增粗]}
  neuroblastoma: {is: [cancer, mass], de: [Neuroblastom], fr: [neuroblastome], zh: [神经母细胞瘤]}
  pheochromocytoma: {is: [tumor, mass], in: adrenal gland, de: [Phäochromozytom], zh: [嗜铬细胞瘤], codes: ["OIFM:OIFM_GMTS_017466", "GAMUTS:17466"]}
  hydronephrosis: {en: [hydronephrotic, pelvicaliectasis, pelvocaliectasis, caliectasis, pelvicalyceal|collecting_system dilatation|dilation, dilated renal| collecting system], in: collecting system, with: [dilated|dilatation|dilation], de: [Hydronephrose, Harnstau, Harnstauung, Nierenstau], fr: [hydronéphrose, dilatation pyélocalicielle, dilatation des cavités pyélocalicielles], zh: [肾积水, 肾盂积水], de with: [erweitert, gestaut], fr with: [dilaté], zh apart: [肾 + 积水], codes: ["OIFM:OIFM_OIDM_874812"]}
  hydroureter: {en: [dilated ureter, ureteral dilatation|dilation, ureterectasis], in: ureter, with: [dilated|dilatation|dilation], zh: [输尿管扩张], de: [Hydroureter], codes: ["OIFM:OIFM_GMTS_017573", "GAMUTS:17167"]}
  hydroureteronephrosis: {en: [ureterohydronephrosis], is: [hydronephrosis, hydroureter], fr: [urétérohydronéphrose]}
  pelviectasis: {en: [pyelectasis], in: collecting system, suggests: hydronephrosis, apart: [fullness|prominence|prominent + renal_pelvis|collecting_system], zh: [肾盂 分离|扩张]}
  obstructive uropathy: {en: [urinary|ureteral obstruction], is: obstruction, in: urinary tract, suggests: hydronephrosis}
  urinary stone: {en: [urolithiasis, urinary tract| calculus|stone], is: stone, in: urinary tract, de: [Urolithiasis, Harnstein], fr: [lithiase urinaire], zh: [泌尿系结石], codes: ["OIFM:OIFM_GMTS_016552", "GAMUTS:16552"]}
  kidney stone: {en: [nephrolithiasis, renal|intrarenal|calyceal calculus|stone, nephrolith], is: urinary stone, in: kidney, covers: [[staghorn calculus|stone]], de: [Nierenstein, Nephrolithiasis], fr: [calcul rénal, lithiase rénale], zh: [肾结石], codes: ["OIFM:OIFM_OIDM_319506"]}
  ureteral stone: {en: [ureterolithiasis, ureteral|ureteric calculus|stone], is: urinary stone, in: ureter, de: [Harnleiterstein, Ureterstein], fr: [calcul urétéral], zh: [输尿管结石]}
  nephrocalcinosis: {is: calcification, in: kidney, de: [Nephrokalzinose], codes: ["OIFM:OIFM_GMTS_003303", "GAMUTS:3303"]}
  renal calcification: {apart: [calcification + collecting_system|calyx|renal_pelvis, nonobstructing|non_obstructing + calcification], is: calcification, in: kidney, suggests: kidney stone}
  renal cyst: {en: [kidney cyst, bosniak i|ii|iif cyst|lesion], is: cyst, in: kidney, covers: [[parapelvic|peripelvic cyst]], de: [Nierenzyste], fr: [kyste rénal], zh: [肾囊肿], de with: [Zyste]}
  polycystic kidney disease: {en: [polycystic kidney, ADPKD], is: renal cyst, lasts: true, de: [Zystennieren], fr: [polykystose rénale], zh: [多囊肾]}
  renal mass: {is: mass, in: kidney, de: [Nierentumor], fr: [masse rénale], zh: [肾 占位|肿物]}
  renal cell carcinoma: {en: [RCC, renal|kidney cancer, hypernephroma], is: [cancer, renal mass], in: kidney, de: [Nierenzellkarzinom], zh: [肾癌], fr: [cancer du rein]}
  angiomyolipoma: {is: [tumor, renal mass], in: kidney, de: [Angiomyolipom], fr: [angiomyolipome], zh: [血管平滑肌脂肪瘤]}
  oncocytoma: {is: [tumor, renal mass], in: kidney}
  wilms tumor: {en: [nephroblastoma], is: [cancer, renal mass], in: kidney, zh: [肾母细胞瘤]}
  urinoma: {is: fluid collection, in: urinary tract}
  ureterocele: {in: ureter, zh: [输尿管囊肿]}
  pyelonephritis: {is: infection, in: kidney, de: [Pyelonephritis], fr: [pyélonéphrite], zh: [肾盂肾炎]}
  perinephric stranding: {is: fat stranding, in: kidney}
  renal atrophy: {en: [atrophic kidney], is: atrophy, in: kidney, de: [Schrumpfniere], zh: [肾萎缩]}
  medical renal disease: {en: [renal parenchymal disease], in: kidney}
  renal artery stenosis: {is: stenosis, in: kidney}
  renal infarct: {is: infarct, in: kidney}
  horseshoe kidney: {in: kidney, lasts: true, de: [Hufeisenniere], zh: [马蹄肾]}
  duplicated collecting system: {en: [duplex kidney], in: collecting system, lasts: true, zh: [重复肾]}
  vesicoureteral reflux: {en: [VUR], in: ureter}

  # Stomach and bowel
  bowel obstruction: {en: [intestinal obstruction, mechanical obstruction|ileus, obstructive bowel| gas pattern, obstructed bowel], is: obstruction, in: bowel, not: [non obstructive bowel| gas pattern], covers: [closed_loop obstruction], de: [mechanischer Ileus, Darmverschluss], fr: [occlusion intestinale, syndrome occlusif], zh: [肠梗阻], codes: ["OIFM:OIFM_GMTS_022484", "GAMUTS:22484"]}
  small bowel obstruction: {en: [SBO], is: bowel obstruction, in: small bowel, de: [Dünndarmileus], fr: [occlusion du grêle], zh: [小肠梗阻], codes: ["OIFM:OIFM_CDE_000178", "RADELEMENT:RDES178"]}
  large bowel obstruction: {en: [colonic obstruction], abbr: [LBO], is: bowel obstruction, in: colon, de: [Dickdarmileus], fr: [occlusion colique], zh: [结肠梗阻]}
  ileus: {en: [adynamic|paralytic ileus], in: bowel, de: [paralytischer Ileus], fr: [iléus], zh: [肠麻痹]}
  bowel dilatation: {en: [dilated|distended small|large| bowel, dilated loop, bowel distension|distention|dilation], is: dilatation, in: bowel, with: [dilated|dilatation|dilation|distended], zh: [肠管扩张]}
  transition point: {in: bowel, suggests: bowel obstruction, de: [Kalibersprung]}
  air-fluid level: {en: [gas fluid level], de: [Spiegelbildung], fr: [niveau hydro-aérique], zh: [气液平, 液气平]}
  volvulus: {in: bowel, de: [Volvulus], fr: [volvulus], zh: [肠扭转]}
  intussusception: {in: bowel, de: [Invagination], fr: [invagination], zh: [肠套叠]}
  bowel wall thickening: {en: [thickened bowel], is: thickening, in: bowel, with: [thickened|thickening|thick_walled], de: [Darmwandverdickung], fr: [épaississement pariétal digestif], zh: [肠壁增厚]}
  pneumatosis: {en: [pneumatosis intestinalis, intramural gas|air], in: bowel, de: [Pneumatosis], fr: [pneumatose], zh: [肠壁积气], codes: ["OIFM:OIFM_GMTS_002850", "GAMUTS:2850"]}
  bowel ischemia: {en: [mesenteric ischemia, ischemic bowel], is: ischemia, in: bowel, covers: [ischemic colitis], de: [Mesenterialischämie], fr: [ischémie mésentérique], zh: [肠缺血], codes: ["OIFM:OIFM_GMTS_003578", "GAMUTS:3578"]}
  appendicitis: {en: [inflamed appendix, appendiceal inflammation], is: inflammation, in: appendix, de: [Appendizitis], fr: [appendicite], zh: [阑尾炎]}
  periappendiceal stranding: {en: [periappendiceal fat stranding], is: fat stranding, in: appendix, suggests: appendicitis}
  dilated appendix: {is: dilatation, in: appendix, suggests: appendicitis, with: [dilated|enlarged|thickened|distended]}
  appendicolith: {en: [fecalith], in: appendix, fr: [stercolithe], zh: [阑尾粪石]}
  diverticulosis: {en: [diverticular disease, colonic|sigmoid diverticula], in: colon, lasts: true, with: [diverticula|diverticulum], short: [scattered|multiple|numerous diverticula], de: [Divertikulose], fr: [diverticulose], zh: [结肠憩室]}
  diverticulitis: {is: inflammation, in: colon, de: [Divertikulitis], fr: [diverticulite, sigmoïdite], zh: [憩室炎]}
  colitis: {en: [colonic inflammation], is: inflammation, in: colon, covers: [pancolitis, typhlitis], de: [Kolitis], fr: [colite], zh: [结肠炎], codes: ["OIFM:OIFM_GMTS_022473", "GAMUTS:22473"]}
  enteritis: {en: [gastroenteritis], is: inflammation, in: small bowel, covers: [ileitis, duodenitis], de: [Enteritis], fr: [entérite, iléite], zh: [肠炎]}
  inflammatory bowel disease: {en: [IBD], is: inflammation, in: bowel, lasts: true, covers: [[crohn's|crohn disease|], ulcerative colitis], de: [Morbus Crohn], fr: [maladie de Crohn], zh: [克罗恩病]}
  epiploic appendagitis: {is: inflammation, in: colon}
  proctitis: {is: inflammation, in: rectum, zh: [直肠炎]}
  megacolon: {is: bowel dilatation, in: colon, zh: [巨结肠]}
  malrotation: {in: bowel, lasts: true, zh: [肠旋转不良]}
  necrotizing enterocolitis: {abbr: [NEC], is: inflammation, in: bowel, zh: [坏死性小肠结肠炎]}
  meckel diverticulum: {en: [meckel's diverticulum], is: diverticulum, in: small bowel}
  anastomotic leak: {en: [anastomotic dehiscence], in: bowel, de: [Anastomoseninsuffizienz], zh: [吻合口 瘘|漏]}
  gastrointestinal hemorrhage: {en: [gi|gastrointestinal bleed|bleeding|hemorrhage], is: hemorrhage, in: bowel, zh: [消化道出血]}
  peptic ulcer: {is: ulcer, in: abdomen, covers: [gastric|duodenal ulcer], zh: [消化性溃疡]}
  colorectal cancer: {en: [colorectal cancer|carcinoma], is: cancer, in: colon, covers: [[colon|colonic cancer|carcinoma], [rectal cancer|carcinoma]], de: [Kolonkarzinom, Rektumkarzinom], fr: [cancer colorectal], zh: [结肠癌, 直肠癌]}
  stool burden: {en: [constipation, fecal loading|retention, retained stool], in: colon, covers: [fecal impaction], de: [Koprostase], fr: [stase stercorale, fécalome]}
  gastritis: {is: inflammation, in: stomach, en: [gastric inflammation], de: [Gastritis], fr: [gastrite], zh: [胃炎]}
  gastric distension: {en: [gastric distention, distended stomach], is: dilatation, in: stomach, with: [distended|distension|distention|dilated]}
  gastrointestinal stromal tumor: {abbr: [GIST], is: [tumor, mass], in: abdomen}
  internal hernia: {is: hernia, in: mesentery}
  gastric cancer: {en: [gastric carcinoma], is: cancer, in: stomach, de: [Magenkarzinom], zh: [胃癌]}
  gastric outlet obstruction: {is: obstruction, in: stomach, zh: [幽门梗阻], codes: ["OIFM:OIFM_GMTS_000418", "GAMUTS:418"]}
  pyloric stenosis: {is: stenosis, in: stomach}

devices:
  gastrostomy tube: {en: [gastrostomy, peg tube], in: stomach, covers: [jejunostomy tube], fr: [gastrostomie], zh: [胃造瘘], codes: ["OIFM:OIFM_OIDM_766756"]}
  gastric band: {en: [lap band], in: stomach, de: [Magenband], codes: ["OIFM:OIFM_OIDM_537627"]}
  biliary stent: {is: stent, in: bile duct, zh: [胆道支架], codes: ["OIFM:OIFM_OIDM_576191"]}
  ureteral stent: {en: [ureteric|double_j|jj stent], is: stent, in: ureter, de: [Doppel-J-Katheter, Harnleiterschiene], fr: [sonde JJ], zh: [双J管]}
  nephrostomy tube: {en: [nephrostomy], is: drain, in: kidney, de: [Nephrostomie], fr: [néphrostomie], zh: [肾造瘘]}
  vena cava filter: {en: [ivc|caval|greenfield filter], in: inferior vena cava, de: [Cavafilter], fr: [filtre cave], zh: [下腔静脉滤器]}
  portosystemic shunt: {abbr: [TIPS], in: portal vein}
  hernia mesh: {en: [mesh, hernia repair], in: abdominal wall}

procedures:
  cholecystectomy: {en: [cholecystectomy clip], apart: [gallbladder + surgically_absent, gallbladder + removed|resected, clip + gallbladder_fossa], is: resection, in: gallbladder, de: [Cholezystektomie], fr: [cholécystectomie], zh: [胆囊切除]}
  appendectomy: {en: [appendicectomy], is: resection, in: appendix, de: [Appendektomie], fr: [appendicectomie], zh: [阑尾切除]}
  splenectomy: {is: resection, in: spleen, de: [Splenektomie], fr: [splénectomie], zh: [脾切除]}
  nephrectomy: {is: resection, in: kidney, de: [Nephrektomie], fr: [néphrectomie], zh: [肾切除]}
  hepatectomy: {is: resection, in: liver, de: [Leberresektion], fr: [hépatectomie], zh: [肝 部分| 切除]}
  pancreatectomy: {is: resection, in: pancreas, covers: [[whipple, pancreaticoduodenectomy]]}
  colectomy: {is: resection, in: colon, covers: [hemicolectomy, sigmoidectomy], de: [Kolektomie, Hemikolektomie], fr: [colectomie], zh: [结肠切除]}
  gastrectomy: {is: resection, in: stomach, de: [Gastrektomie], fr: [gastrectomie], zh: [胃切除]}
  gastric bypass: {en: [roux en y], in: stomach, is: postoperative change, de: [Magenbypass]}
  stoma: {en: [ostomy], in: bowel, covers: [colostomy, ileostomy], is: postoperative change, de: [Stoma], fr: [stomie], zh: [肠造口]}
  paracentesis: {in: peritoneum, lasts: false}
