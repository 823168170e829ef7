# The pelvis and pregnancy. Model-written; docs/vocabulary.md explains the keys and credits the sources.
anatomy:
  pelvis: {beside: [abdomen, spine], en: [pelvic], not: [renal pelvis], de: [Becken], fr: [pelvis, pelvien, bassin], zh: [盆腔, 骨盆]}
  bladder: {en: [urinary bladder, vesical], in: pelvis, not: [gall bladder], de: [Harnblase], fr: [vessie, vésical], zh: [膀胱]}
  urethra: {en: [urethral], in: pelvis, de: [Harnröhre], fr: [urètre], zh: [尿道]}
  rectum: {en: [rectal, perirectal], in: pelvis, covers: [[anal canal, perianal]], de: [Rektum], fr: [rectum], zh: [直肠]}
  prostate: {en: [prostatic, prostate gland], in: pelvis, de: [Prostata], fr: [prostate], zh: [前列腺]}
  seminal vesicle: {in: pelvis, de: [Samenblase], fr: [vésicule séminale], zh: [精囊]}
  scrotum: {en: [scrotal], in: pelvis, de: [Skrotum], fr: [scrotum], zh: [阴囊]}
  testis: {en: [testicle, testicular], in: scrotum, de: [Hoden], fr: [testicule], zh: [睾丸]}
  epididymis: {en: [epididymal], in: scrotum, de: [Nebenhoden], fr: [épididyme], zh: [附睾]}
  uterus: {en: [uterine, myometrium, myometrial], in: pelvis, de: [Uterus, Gebärmutter], fr: [utérus, utérin], zh: [子宫, 肌层]}
  endometrium: {en: [endometrial stripe|cavity|], in: uterus, de: [Endometrium], fr: [endomètre], zh: [子宫内膜, 宫腔]}
  cervix: {in: uterus, de: [Zervix], fr: [col utérin], zh: [宫颈]}
  vagina: {en: [vaginal], in: pelvis, de: [Vagina], fr: [vagin], zh: [阴道]}
  adnexa: {en: [adnexal], in: pelvis, de: [Adnexe], fr: [annexes], zh: [附件, 附件区]}
  ovary: {en: [ovarian], in: adnexa, de: [Ovar], fr: [ovaire, ovarien], zh: [卵巢]}
  fallopian tube: {in: adnexa, de: [Eileiter], fr: [trompe], zh: [输卵管]}
  cul-de-sac: {en: [pouch of douglas], in: pelvis, de: [Douglas-Raum], fr: [cul-de-sac de Douglas], zh: [子宫直肠陷凹]}
  iliac vessels: {in: pelvis, covers: [iliac artery|vein], zh: [髂 动脉|静脉|血管]}
  bony pelvis: {en: [pelvic bone|ring], in: pelvis, covers: [[ilium, iliac bone|wing|crest], ischium, [pubic ramus|symphysis|bone]], de: [Beckenring], zh: [髂骨, 耻骨, 坐骨]}
  fetus: {en: [fetal, foetus, foetal, embryo], de: [Fetus, fetal], fr: [fœtus, fœtal], zh: [胎儿]}
  placenta: {en: [placental], in: fetus, de: [Plazenta], fr: [placenta], zh: [胎盘]}
  umbilical cord: {en: [umbilical artery|vein], in: fetus, de: [Nabelschnur], fr: [cordon ombilical], zh: [脐带, 脐动脉]}
  amniotic fluid: {in: fetus, de: [Fruchtwasser], fr: [liquide amniotique], zh: [羊水]}

findings:
  bladder wall thickening: {en: [thickened bladder wall|], is: thickening, in: bladder, with: [thickened|thickening|thick_walled|trabeculated], zh: [膀胱壁增厚], de: [Blasenwandverdickung]}
  cystitis: {is: inflammation, in: bladder, en: [bladder inflammation], de: [Zystitis], fr: [cystite], zh: [膀胱炎], codes: ["OIFM:OIFM_GMTS_017282", "GAMUTS:17282"]}
  bladder stone: {en: [bladder|vesical calculus, cystolithiasis], is: urinary stone, in: bladder, de: [Blasenstein], zh: [膀胱结石], codes: ["OIFM:OIFM_GMTS_017328", "GAMUTS:17328"]}
  bladder cancer: {en: [bladder|urothelial|transitional_cell carcinoma], is: cancer, in: bladder, de: [Blasenkarzinom], zh: [膀胱癌]}
  urinary retention: {en: [postvoid|post_void residual], in: bladder, de: [Harnverhalt, Restharn], fr: [globe vésical], zh: [尿潴留, 残余尿]}
  bladder distension: {with: [overdistended|markedly_distended], in: bladder}
  pelvic organ prolapse: {in: pelvis, covers: [cystocele, rectocele, enterocele, uterine|vaginal|rectal prolapse], fr: [prolapsus], zh: [子宫脱垂]}
  perianal fistula: {en: [anal fistula], is: fistula, in: rectum, covers: [intersphincteric|transsphincteric fistula], de: [Analfistel], zh: [肛瘘]}
  phlebolith: {in: pelvis, lasts: true, de: [Phlebolith], fr: [phlébolithe], zh: [静脉石]}
  prostatic enlargement: {en: [enlarged prostate, prostatomegaly, prostatic hyperplasia|hypertrophy, BPH], in: prostate, with: [enlarged|enlargement], de: [Prostatahyperplasie, Prostatavergrößerung], fr: [hypertrophie prostatique], zh: [前列腺 增生|增大|肥大], de with: [vergrößert], fr with: [augmenté|augmentation de volume|taille], zh with: [增大, 肿大], codes: ["OIFM:OIFM_GMTS_017620", "GAMUTS:17620"]}
  prostate cancer: {en: [prostate|prostatic carcinoma|adenocarcinoma], is: cancer, in: prostate, de: [Prostatakarzinom], fr: [cancer de la prostate], zh: [前列腺癌]}
  prostatitis: {is: inflammation, in: prostate, de: [Prostatitis], fr: [prostatite], zh: [前列腺炎]}
  hydrocele: {in: scrotum, de: [Hydrozele], fr: [hydrocèle], zh: [鞘膜积液]}
  varicocele: {in: scrotum, de: [Varikozele], fr: [varicocèle], zh: [精索静脉曲张]}
  epididymal cyst: {en: [spermatocele], is: cyst, in: epididymis, zh: [附睾囊肿]}
  epididymitis: {en: [epididymo orchitis], is: inflammation, in: epididymis, zh: [附睾炎]}
  orchitis: {is: inflammation, in: testis, zh: [睾丸炎]}
  testicular microlithiasis: {en: [microlithiasis], in: testis, zh: [睾丸微石症]}
  undescended testis: {en: [undescended testicle, cryptorchidism], in: testis, zh: [隐睾]}
  torsion: {de: [Torsion], fr: [torsion], zh: [扭转]}
  testicular torsion: {is: torsion, in: testis, de: [Hodentorsion], zh: [睾丸扭转]}
  ovarian torsion: {en: [adnexal torsion], is: torsion, in: ovary, zh: [卵巢扭转]}
  fibroid: {en: [leiomyoma, myoma, leiomyomata, myomatous|leiomyomatous uterus], is: [tumor, mass], in: uterus, de: [Myom, Uterus myomatosus], fr: [fibrome, myome], zh: [子宫肌瘤, 肌瘤]}
  adenomyosis: {in: uterus, de: [Adenomyose], fr: [adénomyose], zh: [子宫腺肌 症|病]}
  uterine anomaly: {en: [mullerian duct| anomaly], in: uterus, lasts: true, covers: [bicornuate|septate|arcuate|unicornuate uterus, uterus didelphys], zh: [双角子宫, 纵隔子宫]}
  endometrial fluid: {with: [fluid], in: endometrium, covers: [hydrometra, hematometra, pyometra], zh: [宫腔积液]}
  endometrial thickening: {en: [thickened endometrium, endometrial hyperplasia], is: thickening, in: endometrium, with: [thickened|thickening], zh: [内膜增厚], de: [Endometriumhyperplasie], fr: [épaississement endométrial], codes: ["OIFM:OIFM_GMTS_017809", "GAMUTS:17809"]}
  endometrial polyp: {is: polyp, in: endometrium, zh: [内膜息肉]}
  endometrial cancer: {en: [endometrial carcinoma], is: cancer, in: endometrium, zh: [子宫内膜癌]}
  cervical cancer: {en: [cervical carcinoma], is: cancer, in: cervix, de: [Zervixkarzinom], zh: [宫颈癌]}
  nabothian cyst: {is: cyst, in: cervix, zh: [纳氏囊肿, 宫颈 腺| 囊肿, 纳囊]}
  endometriosis: {in: pelvis, de: [Endometriose], fr: [endométriose], zh: [子宫内膜异位]}
  ovarian cyst: {en: [adnexal cyst], is: cyst, in: ovary, covers: [follicular|corpus_luteum cyst], apart: [cyst|cystic + adnexa|adnexal], de: [Ovarialzyste], fr: [kyste ovarien], zh: [卵巢囊肿], codes: ["OIFM:OIFM_GMTS_025402", "GAMUTS:25402"]}
  endometrioma: {en: [chocolate cyst], is: [ovarian cyst, endometriosis], fr: [endométriome], zh: [巧克力囊肿]}
  hemorrhagic ovarian cyst: {en: [hemorrhagic corpus luteum], short: [hemorrhagic cyst], is: ovarian cyst}
  cystadenoma: {is: [tumor, mass], de: [Zystadenom], fr: [cystadénome], zh: [囊腺瘤]}
  pelvic congestion: {en: [pelvic varices], in: pelvis}
  dermoid cyst: {en: [dermoid], is: teratoma, de: [Dermoidzyste], fr: [kyste dermoïde], zh: [皮样囊肿], codes: ["OIFM:OIFM_CDE_000216", "RADELEMENT:RDES216"]}
  polycystic ovaries: {en: [PCOS], in: ovary, zh: [多囊卵巢]}
  adnexal mass: {en: [ovarian mass], is: mass, in: adnexa, with: [lesion|dermoid|teratoma], fr: [masse annexielle], zh: [附件 区| 包块|肿块], de: [Adnextumor]}
  ovarian cancer: {en: [ovarian carcinoma], is: cancer, in: ovary, de: [Ovarialkarzinom], zh: [卵巢癌]}
  hydrosalpinx: {in: fallopian tube, covers: [pyosalpinx], fr: [hydrosalpinx], zh: [输卵管积 水|液]}
  tubo-ovarian abscess: {is: abscess, in: adnexa}
  pelvic inflammatory disease: {abbr: [PID], is: infection, in: pelvis, zh: [盆腔炎]}
  pelvic fracture: {is: fracture, in: bony pelvis, covers: [pubic_ramus|acetabular fracture], de: [Beckenfraktur], fr: [fracture du bassin], zh: [骨盆骨折]}

  # Pregnancy
  intrauterine pregnancy: {en: [intrauterine gestation, IUP], in: fetus, fr: [grossesse intra-utérine], zh: [宫内 妊娠|早孕]}
  gestational sac: {in: fetus, de: [Fruchthöhle], fr: [sac gestationnel], zh: [孕囊, 妊娠囊]}
  yolk sac: {in: fetus, de: [Dottersack], zh: [卵黄囊]}
  fetal cardiac activity: {en: [fetal heart motion|activity|beat|tones], in: fetus, zh: [胎心搏动, 胎心]}
  multiple pregnancy: {en: [twin|multiple gestation, twin pregnancy], in: fetus, zh: [双胎]}
  ectopic pregnancy: {en: [tubal pregnancy], in: adnexa, de: [Extrauteringravidität], fr: [grossesse extra-utérine], zh: [异位妊娠, 宫外孕]}
  miscarriage: {en: [failed|anembryonic pregnancy, missed|spontaneous|incomplete abortion, fetal|embryonic demise], in: fetus, fr: [fausse couche], zh: [胚胎停育, 稽留流产]}
  molar pregnancy: {en: [hydatidiform mole], in: uterus, zh: [葡萄胎]}
  breech presentation: {en: [breech], in: fetus, de: [Beckenendlage], zh: [臀位]}
  short cervix: {en: [cervical shortening|insufficiency|incompetence], in: cervix}
  retained products of conception: {en: [RPOC], in: endometrium, zh: [宫腔残留]}
  subchorionic hemorrhage: {en: [subchorionic hematoma], is: hemorrhage, in: placenta}
  placenta previa: {en: [previa], in: placenta, de: [Placenta praevia], fr: [placenta prævia], zh: [前置胎盘]}
  placenta accreta: {in: placenta, covers: [placenta increta|percreta], zh: [胎盘植入]}
  placental abruption: {en: [abruption], in: placenta, zh: [胎盘早剥]}
  polyhydramnios: {in: amniotic fluid, opposite: oligohydramnios, fr: [hydramnios], zh: [羊水 过多|偏多], codes: ["OIFM:OIFM_GMTS_019136", "GAMUTS:19136"]}
  oligohydramnios: {in: amniotic fluid, fr: [oligoamnios], zh: [羊水 过少|偏少]}
  nuchal cord: {in: umbilical cord, zh: [脐带绕颈]}
  single umbilical artery: {en: [two vessel cord], in: umbilical cord, zh: [单脐动脉]}
  fetal growth restriction: {en: [intrauterine growth restriction|retardation, IUGR], in: fetus, zh: [生长受限], codes: ["OIFM:OIFM_GMTS_018998", "GAMUTS:18998"]}
  hydrops fetalis: {en: [fetal hydrops], in: fetus, zh: [胎儿水肿], codes: ["OIFM:OIFM_GMTS_025792", "GAMUTS:25792"]}
  cleft lip: {in: fetus, covers: [cleft palate], zh: [唇裂, 腭裂, 唇腭裂]}
  congenital pulmonary airway malformation: {en: [CPAM, cystic adenomatoid malformation], in: lung, zh: [肺囊腺瘤, 肺气道畸形]}
  pulmonary sequestration: {in: lung, zh: [隔离肺, 肺隔离症]}
  omphalocele: {in: fetus, zh: [脐膨出], codes: ["OIFM:OIFM_GMTS_003281", "GAMUTS:3281"]}
  gastroschisis: {in: fetus, zh: [腹裂], codes: ["OIFM:OIFM_GMTS_019116", "GAMUTS:19116"]}

devices:
  urinary catheter: {en: [foley catheter|, bladder catheter], is: catheter, in: bladder, covers: [suprapubic catheter], de: [Blasenkatheter], fr: [sonde vésicale], zh: [导尿管]}
  intrauterine device: {en: [IUD, IUCD, intrauterine contraceptive device, mirena, paragard], in: uterus, de: [Intrauterinpessar], fr: [stérilet, DIU], zh: [节育器, 节育环]}
  brachytherapy seeds: {in: prostate}

procedures:
  hysterectomy: {apart: [uterus + surgically_absent, uterus + removed|resected], is: resection, in: uterus, de: [Hysterektomie], fr: [hystérectomie], zh: [子宫 全| 切除]}
  oophorectomy: {is: resection, in: ovary, de: [Ovarektomie], fr: [ovariectomie], zh: [卵巢切除]}
  prostatectomy: {is: resection, in: prostate, covers: [TURP], de: [Prostatektomie], fr: [prostatectomie], zh: [前列腺切除]}
  cesarean section: {en: [c section], in: uterus, de: [Sectio], fr: [césarienne], zh: [剖宫产]}
