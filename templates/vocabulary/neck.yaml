# The neck. Model-written; docs/vocabulary.md explains the keys and credits the sources.
anatomy:
  neck: {beside: [head, spine], not: [femoral|humeral|radial|surgical|bladder|gallbladder neck], de: [Hals], fr: [cou], zh: [颈部]}
  thyroid: {en: [thyroid gland|lobe|bed], in: neck, de: [Schilddrüse], fr: [thyroïde, thyroïdien], zh: [甲状腺]}
  thyroid isthmus: {en: [isthmus], in: thyroid, de: [Isthmus], fr: [isthme], zh: [峡部]}
  parathyroid: {en: [parathyroid gland], in: neck, de: [Nebenschilddrüse], fr: [parathyroïde], zh: [甲状旁腺]}
  salivary glands: {en: [salivary], in: neck, de: [Speicheldrüse], fr: [glandes salivaires], zh: [涎腺, 唾液腺]}
  parotid gland: {en: [parotid], in: salivary glands, de: [Parotis], fr: [parotide], zh: [腮腺]}
  submandibular gland: {in: salivary glands, fr: [glande submandibulaire], zh: [颌下腺, 下颌下腺]}
  pharynx: {en: [pharyngeal, nasopharynx, oropharynx, hypopharynx, retropharyngeal, parapharyngeal], in: neck, de: [Pharynx, Rachen], fr: [pharynx, cavum], zh: [鼻咽, 口咽, 下咽]}
  tonsil: {en: [adenoid, peritonsillar], in: pharynx, de: [Tonsille], fr: [amygdale], zh: [扁桃体, 腺样体]}
  oral cavity: {en: [tongue, floor of the| mouth], in: neck, de: [Mundhöhle, Zunge], fr: [cavité buccale, langue], zh: [口腔]}
  larynx: {en: [laryngeal, glottis, epiglottis, vocal cord|fold], in: neck, de: [Kehlkopf, Larynx], fr: [larynx], zh: [喉, 声带]}
  carotid artery: {en: [carotid bulb|bifurcation|, internal|common|external carotid artery|], abbr: [ICA, CCA, ECA], in: neck, de: [Karotis], fr: [carotide], zh: [颈动脉, 颈 总|内|外 动脉]}
  vertebral artery: {in: neck, de: [Vertebralarterie], fr: [artère vertébrale], zh: [椎动脉]}
  jugular vein: {en: [internal jugular vein|], in: neck, de: [Jugularvene], fr: [veine jugulaire], zh: [颈内静脉]}

findings:
  thyroid nodule: {is: nodule, in: thyroid, short: [nodule], zh short: [结节], de: [Schilddrüsenknoten], fr: [nodule thyroïdien], zh: [甲状腺结节]}
  thyroid cyst: {is: cyst, in: thyroid, de: [Schilddrüsenzyste], zh: [甲状腺囊肿, 胶质囊肿, 胶质潴留]}
  goiter: {en: [goitre, thyromegaly, enlarged thyroid, thyroid enlargement], in: thyroid, de: [Struma], fr: [goitre], zh: [甲状腺 肿大|肿|增大], codes: ["OIFM:OIFM_GMTS_022573", "GAMUTS:22573"]}
  multinodular goiter: {en: [nodular goiter|goitre, multinodular thyroid|goitre], is: goiter, de: [Knotenstruma, Struma nodosa|multinodosa], fr: [goitre multinodulaire], zh: [结节性甲状腺肿, 结甲]}
  thyroiditis: {is: inflammation, in: thyroid, de: [Thyreoiditis], fr: [thyroïdite], zh: [甲状腺炎, 亚甲炎]}
  hashimoto thyroiditis: {en: [hashimoto, lymphocytic|autoimmune thyroiditis], is: thyroiditis, de: [Hashimoto], zh: [桥本 氏| 甲状腺炎|病|]}
  graves disease: {in: thyroid, de: [Basedow], fr: [Basedow], zh: [甲亢, 毒性弥漫性甲状腺肿]}
  diffuse thyroid disease: {in: thyroid, zh: [甲状腺 实质| 弥漫性 病变|改变]}
  thyroid cancer: {en: [thyroid carcinoma], is: cancer, in: thyroid, de: [Schilddrüsenkarzinom], fr: [cancer thyroïdien], zh: [甲状腺 乳头状| 癌]}
  head and neck cancer: {en: [nasopharyngeal|oropharyngeal|laryngeal|tongue|tonsillar carcinoma|cancer], is: [cancer, mass], in: neck, zh: [鼻咽癌, 喉癌]}
  extrathyroidal extension: {in: thyroid, zh: [甲状腺外侵犯, 被膜 侵犯|受侵|中断]}
  parathyroid adenoma: {is: adenoma, in: parathyroid, zh: [甲状旁腺腺瘤]}
  cervical lymphadenopathy: {en: [cervical adenopathy], is: lymphadenopathy, in: neck, de: [zervikale Lymphadenopathie], fr: [adénopathie cervicale], zh: [颈部淋巴结肿大]}
  thyroglossal duct cyst: {en: [thyroglossal cyst], is: cyst, in: neck, zh: [甲状舌管囊肿]}
  branchial cleft cyst: {is: cyst, in: neck, zh: [鳃裂囊肿]}
  sialolithiasis: {en: [sialolith, salivary stone], is: stone, in: salivary glands, de: [Speichelstein]}
  sialadenitis: {en: [parotitis], is: inflammation, in: salivary glands, zh: [腮腺炎]}
  pleomorphic adenoma: {is: adenoma, in: salivary glands, zh: [多形性腺瘤]}
  tonsillitis: {is: inflammation, in: tonsil, de: [Tonsillitis]}
  peritonsillar abscess: {en: [tonsillar abscess, quinsy], is: abscess, in: tonsil}
  retropharyngeal abscess: {is: abscess, in: pharynx}
  epiglottitis: {is: inflammation, in: larynx}
  vocal cord paralysis: {en: [vocal cord|fold palsy|paresis], in: larynx}
  carotid stenosis: {is: stenosis, in: carotid artery, de: [Karotisstenose], fr: [sténose carotidienne], zh: [颈动脉狭窄]}
  carotid plaque: {is: atherosclerosis, in: carotid artery, de: [Karotisplaque], fr: [plaque carotidienne], zh: [颈动脉斑块]}
  intima-media thickening: {en: [intimal thickening], is: thickening, in: carotid artery, zh: [内中膜增厚]}

procedures:
  thyroidectomy: {en: [hemithyroidectomy, thyroid lobectomy], is: resection, in: thyroid, de: [Thyreoidektomie, Strumektomie], fr: [thyroïdectomie], zh: [甲状腺 全|次全|部分| 切除, 甲状腺 全切|术后], codes: ["OIFM:OIFM_MGB_831139"]}
  neck dissection: {in: neck, zh: [颈 部| 淋巴结清扫]}
  laryngectomy: {is: resection, in: larynx}
  endarterectomy: {in: carotid artery, fr: [endartériectomie]}
