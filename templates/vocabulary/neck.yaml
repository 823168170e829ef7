# The neck. Model-written; docs/vocabulary.md explains the keys and credits the sources.
anatomy:
  neck: {beside: [head, spine], not: [femoral|humeral|radial|surgical|bladder|gallbladder neck], de: [Hals], fr: [cou], zh: [颈部]}
  thyroid: {en: [thyroid gland|lobe|bed], in: neck, de: [Schilddrüse], fr: [thyroïde, thyroïdien], zh: [甲状腺]}
  thyroid isthmus: {en: [isthmus], in: thyroid, de: [Isthmus], fr: [isthme], zh: [峡部]}
  parathyroid: {en: [parathyroid gland], in: neck, de: [Nebenschilddrüse], fr: [parathyroïde], zh: [甲状旁腺]}
  salivary glands: {en: [salivary, wharton|wharton's|stensen|stensen's duct], in: neck, covers: [sublingual gland], de: [Speicheldrüse], fr: [glandes salivaires], zh: [涎腺, 唾液腺]}
  parotid gland: {en: [parotid], in: salivary glands, de: [Parotis], fr: [parotide], zh: [腮腺]}
  submandibular gland: {in: salivary glands, fr: [glande submandibulaire], zh: [颌下腺, 下颌下腺]}
  pharynx: {en: [pharyngeal], in: neck, covers: [nasopharynx, oropharynx, hypopharynx, retropharyngeal, parapharyngeal], de: [Pharynx, Rachen], fr: [pharynx, cavum], zh: [鼻咽, 口咽, 下咽]}
  tonsil: {en: [peritonsillar], in: pharynx, covers: [adenoid], de: [Tonsille], fr: [amygdale], zh: [扁桃体, 腺样体]}
  oral cavity: {in: neck, covers: [tongue, [floor of the| mouth]], de: [Mundhöhle, Zunge], fr: [cavité buccale, langue], zh: [口腔]}
  larynx: {en: [laryngeal], in: neck, covers: [glottis, epiglottis, [vocal cord|fold]], de: [Kehlkopf, Larynx], fr: [larynx], zh: [喉, 声带]}
  carotid artery: {en: [carotid], in: neck, covers: [[carotid bulb|bifurcation], [internal carotid artery|, ICA], [common carotid artery|, CCA], [external carotid artery|, ECA]], de: [Karotis], fr: [carotide], zh: [颈动脉, 颈 总|内|外 动脉]}
  vertebral artery: {in: neck, de: [Vertebralarterie], fr: [artère vertébrale], zh: [椎动脉]}
  jugular vein: {en: [internal jugular vein|], in: neck, de: [Jugularvene], fr: [veine jugulaire], zh: [颈内静脉]}

findings:
  thyroid nodule: {is: nodule, in: thyroid, short: [nodule], zh short: [结节], de: [Schilddrüsenknoten], fr: [nodule thyroïdien], zh: [甲状腺结节]}
  thyroid cyst: {is: cyst, in: thyroid, de: [Schilddrüsenzyste], zh: [甲状腺囊肿, 胶质囊肿, 胶质潴留]}
  colloid nodule: {en: [adenomatous|hyperplastic|spongiform nodule], is: thyroid nodule, zh: [胶质结节]}
  goiter: {en: [goitre, thyromegaly, enlarged thyroid, thyroid enlargement], in: thyroid, with: [enlarged|enlargement], not: [enlarged thyroid mass|nodule], de: [Struma], fr: [goitre], zh: [甲状腺 肿大|肿|增大], de with: [vergrößert], fr with: [augmenté|augmentation de volume|taille], zh with: [增大, 肿大], codes: ["OIFM:OIFM_GMTS_022573", "GAMUTS:22573"]}
  multinodular goiter: {en: [nodular goiter|goitre, multinodular thyroid|goitre], is: goiter, de: [Knotenstruma, Struma nodosa|multinodosa], fr: [goitre multinodulaire], zh: [结节性甲状腺肿, 结甲]}
  substernal goiter: {en: [retrosternal|intrathoracic goiter|goitre|thyroid], is: goiter, de: [retrosternale Struma], fr: [goitre plongeant], zh: [胸骨后甲状腺肿]}
  thyroiditis: {is: inflammation, in: thyroid, de: [Thyreoiditis], fr: [thyroïdite], zh: [甲状腺炎, 亚甲炎]}
  hashimoto thyroiditis: {en: [hashimoto, lymphocytic|autoimmune thyroiditis], is: thyroiditis, de: [Hashimoto], zh: [桥本 氏| 甲状腺炎|病|]}
  graves disease: {in: thyroid, de: [Basedow], fr: [Basedow], zh: [甲亢, 毒性弥漫性甲状腺肿]}
  diffuse thyroid disease: {in: thyroid, zh: [甲状腺 实质| 弥漫性 病变|改变]}
  thyroid cancer: {en: [thyroid carcinoma], is: cancer, in: thyroid, de: [Schilddrüsenkarzinom], fr: [cancer thyroïdien], zh: [甲状腺 乳头状| 癌]}
  head and neck cancer: {is: [cancer, mass], in: neck, covers: [[nasopharyngeal carcinoma|cancer], [oropharyngeal carcinoma|cancer], [laryngeal carcinoma|cancer], [tongue carcinoma|cancer], [tonsillar carcinoma|cancer]], zh: [鼻咽癌, 喉癌]}
  extrathyroidal extension: {in: thyroid, zh: [甲状腺外侵犯, 被膜 侵犯|受侵|中断]}
  parathyroid adenoma: {is: adenoma, in: parathyroid, zh: [甲状旁腺腺瘤]}
  cervical lymphadenopathy: {en: [cervical adenopathy], is: lymphadenopathy, in: neck, de: [zervikale Lymphadenopathie], fr: [adénopathie cervicale], zh: [颈部淋巴结肿大]}
  thyroglossal duct cyst: {en: [thyroglossal cyst], is: cyst, in: neck, zh: [甲状舌管囊肿]}
  branchial cleft cyst: {is: cyst, in: neck, zh: [鳃裂囊肿]}
  sialolithiasis: {en: [sialolith, salivary stone], is: stone, in: salivary glands, de: [Speichelstein]}
  sialadenitis: {is: inflammation, in: salivary glands, covers: [parotitis], zh: [腮腺炎]}
  pleomorphic adenoma: {is: adenoma, in: salivary glands, zh: [多形性腺瘤]}
  warthin tumor: {en: [warthin's tumor, cystadenolymphoma], is: [tumor, mass], in: salivary glands, de: [Warthin-Tumor], zh: [腺淋巴瘤]}
  ranula: {is: cyst, in: oral cavity, zh: [舌下腺囊肿]}
  lymphatic malformation: {en: [cystic hygroma, lymphangioma], de: [Lymphangiom], fr: [lymphangiome], zh: [淋巴管瘤]}
  tonsillar enlargement: {en: [tonsillar hypertrophy], with: [enlarged|enlargement|hypertrophy], in: tonsil, covers: [[adenoid|adenoidal hypertrophy]], de: [Tonsillenhyperplasie], fr: [hypertrophie amygdalienne], zh: [扁桃体|腺样体 肥大|肿大]}
  ludwig angina: {en: [ludwig's angina], is: cellulitis, in: oral cavity}
  zenker diverticulum: {en: [zenker's diverticulum, pharyngeal pouch], is: diverticulum, in: pharynx, de: [Zenker-Divertikel]}
  laryngocele: {in: larynx, de: [Laryngozele], fr: [laryngocèle]}
  subglottic stenosis: {en: [subglottic|laryngeal narrowing|stenosis], is: stenosis, in: larynx}
  croup: {en: [laryngotracheobronchitis, steeple sign], is: inflammation, in: larynx}
  prevertebral swelling: {en: [prevertebral soft_tissue| swelling|edema|thickening], is: soft tissue swelling, in: neck}
  tonsillitis: {is: inflammation, in: tonsil, de: [Tonsillitis]}
  peritonsillar abscess: {en: [tonsillar abscess, quinsy], is: abscess, in: tonsil}
  retropharyngeal abscess: {is: abscess, in: pharynx}
  epiglottitis: {is: inflammation, in: larynx}
  vocal cord paralysis: {en: [vocal cord|fold palsy|paresis], in: larynx}
  carotid stenosis: {is: stenosis, in: carotid artery, with: [narrowed|narrowing|stenosis|stenotic], de: [Karotisstenose], fr: [sténose carotidienne], zh: [颈动脉狭窄]}
  carotid plaque: {is: atherosclerosis, in: carotid artery, de: [Karotisplaque], fr: [plaque carotidienne], zh: [颈动脉斑块]}
  carotid dissection: {is: dissection, in: carotid artery, de: [Karotisdissektion], fr: [dissection carotidienne], zh: [颈动脉夹层]}
  carotid occlusion: {is: occlusion, in: carotid artery, de: [Karotisverschluss], zh: [颈动脉闭塞]}
  vertebral artery dissection: {en: [vertebral dissection], is: dissection, in: vertebral artery, de: [Vertebralisdissektion], zh: [椎动脉夹层]}
  subclavian steal: {with: [retrograde|reversed flow], in: vertebral artery, zh: [锁骨下动脉 盗血|窃血]}
  jugular vein thrombosis: {en: [jugular thrombosis, lemierre], is: thrombosis, in: jugular vein}
  intima-media thickening: {en: [intimal thickening], is: thickening, in: carotid artery, zh: [内中膜增厚]}

procedures:
  thyroidectomy: {is: resection, in: thyroid, covers: [[hemithyroidectomy, thyroid lobectomy]], de: [Thyreoidektomie, Strumektomie], fr: [thyroïdectomie], zh: [甲状腺 |全|次全|部分 切除, 甲状腺 全切|术后], codes: ["OIFM:OIFM_MGB_831139"]}
  neck dissection: {in: neck, zh: [颈 部| 淋巴结清扫]}
  laryngectomy: {is: resection, in: larynx}
  endarterectomy: {in: carotid artery, fr: [endartériectomie]}
