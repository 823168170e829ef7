# The fields follow RadPRISM's report schema. In each list, the first plain terms also word the absence sentences.
name: chest_xray
description: Findings on chest radiographs
language: en
concepts:
  - name: examination
    kind: text
    description: The name of the examination
    sections:
      en: [exam, study, procedure, technique]
      de: [Untersuchung, Technik, Methodik]
  - name: clinical_information
    kind: text
    description: The indication, history and clinical question
    sections:
      en: [indication, clinical indication, history, clinical history, clinical details, reason for exam, reason for examination]
      de: [Klinik, Klinische Angaben, Indikation, Rechtfertigende Indikation, Anamnese, Fragestellung]
  - name: report_date
    kind: text
    description: The date of this report
    sections:
      en: [date, date of report, exam date, study date]
      de: [Datum, Befunddatum, Untersuchungsdatum]
  - name: comparison
    kind: text
    description: The earlier study that this one is compared with, with its date and modality
    sections:
      en: [comparison study, prior study]
      de: [Vergleich, Voruntersuchung, Voraufnahme]
    terms:
      en: [comparison, compared to|with]
      de: [Voruntersuchung, Voraufnahme, Vergleichsaufnahme]

  - name: support_devices
    concepts:
      - name: airway
        kind: presence
        description: An airway device, such as an endotracheal tube or a tracheostomy cannula
        terms:
          en: [endotracheal tube, tracheostomy tube, tracheal cannula, ett, et|tracheal|breathing|trach tube, tracheostomy, intubated]
          de: [Tubus, Trachealkanüle, Endotrachealtubus, Tracheostoma, intubiert]
          fr: [sonde d'intubation, canule de trachéotomie, tube endotrachéal, sonde endotrachéale, trachéotomie]
          zh: [气管插管, 气管套管, 气管切开]
        exclusions:
          en: [airway]
        prompts:
          present:
            en: [Endotracheal tube in place., The endotracheal tube ends above the carina., A tracheostomy tube is present.]
            de: [Einliegender Endotrachealtubus., Die Tubusspitze liegt oberhalb der Karina., Trachealkanüle in situ.]
          absent:
            en: [No endotracheal tube., No tracheostomy tube is seen., The patient is not intubated.]
            de: [Kein Tubus., Keine Trachealkanüle abgrenzbar., Der Patient ist nicht intubiert.]
      - name: feeding_tube
        kind: presence
        description: A gastric or enteric tube
        terms:
          en: [feeding tube, nasogastric tube, enteric tube, ng|og|nj|gastric|orogastric|nasoenteric|nasojejunal|esophagogastric|gastrostomy|peg tube, ngt, ogt, dobhoff, dobbhoff]
          de: [Magensonde, Ernährungssonde, Duodenalsonde, Jejunalsonde, nasogastrale Sonde, PEG]
          fr: [sonde nasogastrique, sonde gastrique, sonde naso-gastrique, sonde d'alimentation, SNG]
          zh: [胃管, 营养管, 鼻饲管, 鼻肠管]
        prompts:
          present:
            en: [Nasogastric tube in place., A feeding tube passes below the diaphragm., The enteric tube ends in the stomach.]
            de: [Einliegende Magensonde., Die Ernährungssonde zieht unter das Zwerchfell., Die Magensonde endet im Magen.]
          absent:
            en: [No nasogastric tube., No feeding tube is seen., There is no enteric tube.]
            de: [Keine Magensonde., Keine Ernährungssonde abgrenzbar., Es liegt keine Magensonde ein.]
      - name: central_venous_access
        kind: presence
        description: A central venous catheter, PICC, port, or dialysis or pulmonary artery catheter
        terms:
          en: [central venous catheter, central line, PICC, cvc, cvl, catheter, port, portacath, port a cath, mediport, powerport, hickman, broviac, permcath, permacath,
            swan ganz, portacatheter, tip + svc|cavoatrial|atriocaval|brachiocephalic, tip + superior vena cava, tip + caval|cavo atrial junction,
            venous|jugular|ij|subclavian|dialysis|tunneled|lumen|pic line|sheath|introducer]
          de: [ZVK, zentraler Venenkatheter, Portkatheter, Katheter, Port, PICC, Shaldon, Sheldon, Hickman, Schleuse]
          fr: [cathéter veineux central, chambre implantable, voie veineuse centrale, cathéter central|jugulaire|veineux, PICC, VVC, port-à-cath]
          zh: [中心静脉导管, 静脉置管, 输液港, PICC, CVC]
        exclusions:
          en: [pleural|pigtail|drainage|thoracostomy|chest|epidural|intrathecal|shunt|vp|peritoneal|ventriculoperitoneal|biliary|nephrostomy|urinary|foley|pleurx|enteric|feeding catheter, side port]
          de: [Pleurakatheter, Pigtailkatheter, Pigtail Katheter, Periduralkatheter, Schmerzkatheter, Blasenkatheter, Herzkatheter*, Transport, portal*, Portion]
        prompts:
          present:
            en: [Central venous catheter with its tip in the superior vena cava., A PICC line is in place., Chest port with its catheter tip at the cavoatrial junction.]
            de: [ZVK mit Spitze in der oberen Hohlvene., Einliegender zentraler Venenkatheter., Portkatheter in regelrechter Lage.]
          absent:
            en: [No central venous catheter., No central line is seen., There is no PICC or port.]
            de: [Kein ZVK., Kein zentraler Venenkatheter abgrenzbar., Es liegt kein Portkatheter ein.]
      - name: chest_drain
        kind: presence
        description: A chest tube or pleural catheter
        terms:
          en: [chest tube, chest drain, pleural catheter, pleural|thoracostomy|intercostal|mediastinal|thoracic|pigtail tube|drain|catheter, pleurx, pigtail]
          de: [Thoraxdrainage, Pleuradrainage, Bülau-Drainage, Drainage, Pleurakatheter, Pigtail]
          fr: [drain thoracique, drain pleural, drain]
          zh: [胸腔引流管, 引流管, 闭式引流]
        prompts:
          present:
            en: [Chest tube in place., A pleural drain ends at the lung apex., A pigtail catheter lies in the pleural space.]
            de: [Einliegende Thoraxdrainage., Die Pleuradrainage endet apikal., Pigtail-Katheter im Pleuraraum.]
          absent:
            en: [No chest tube., No pleural drain is seen., There is no chest drain.]
            de: [Keine Thoraxdrainage., Keine Pleuradrainage abgrenzbar., Es liegt keine Drainage ein.]
      - name: pacemaker
        kind: presence
        description: A pacemaker, defibrillator or resynchronisation device
        terms:
          en: [pacemaker, defibrillator, ICD, aicd, pacer, ppm, crt, pacing lead|wire|device|electrode, cardiac|pulse generator, dual|single chamber|lead device]
          de: [Herzschrittmacher, Schrittmacher, Defibrillator, ICD, AICD, CRT, HSM, SM Aggregat|Sonde]
          fr: [pacemaker, stimulateur cardiaque, défibrillateur, pace maker]
          zh: [起搏器, 除颤器]
        prompts:
          present:
            en: [Pacemaker with leads in the right atrium and ventricle., An implanted defibrillator is in place., A cardiac pacing device overlies the chest.]
            de: [Herzschrittmacher mit Sonden in Vorhof und Ventrikel., Implantierter Defibrillator., Pektorales Schrittmacheraggregat.]
          absent:
            en: [No pacemaker., No implanted defibrillator is seen., There are no pacing leads.]
            de: [Kein Herzschrittmacher., Kein Defibrillator abgrenzbar., Keine Schrittmachersonden.]
      - name: other_device
        kind: presence
        description: Any other device or surgical material, such as clips, sternal wires, valves, stents or circulatory support
        terms:
          en: [surgical material, surgical clips, sternotomy wires, clip, staple, suture, sternal|cerclage wire, sternotomy, stent, prosthesis, prosthetic, valve replacement,
            hardware, screw, fixation, arthroplasty, implant, ecmo, impella, iabp, balloon pump, lvad, assist device, loop recorder, stimulator, neurostimulator, shunt catheter|tubing, vp shunt]
          de: [Fremdmaterial, Clips, Sternalcerclagen, Cerclage, Zerklage, Sternotomie, Stent, Prothese, Klappenersatz, Osteosynthese, Spondylodese, ECMO, Impella, IABP, LVAD, TAVI, Eventrekorder]
          fr: [matériel chirurgical, clips, sternotomie, prothèse, endoprothèse, stent, ostéosynthèse, agrafe, ECMO]
          zh: [内固定, 金属夹, 支架, 人工瓣膜, 钢丝, ECMO]
        exclusions:
          en: [implanted]
        prompts:
          present:
            en: [Sternotomy wires and surgical clips are present., A prosthetic heart valve is seen., Orthopedic hardware is in place.]
            de: [Sternalcerclagen und Clips., Zustand nach Klappenersatz., Einliegendes Osteosynthesematerial.]
          absent:
            en: [No surgical clips or wires., No implanted hardware is seen., There is no surgical material.]
            de: [Keine Clips oder Cerclagen., Kein Fremdmaterial abgrenzbar., Kein Osteosynthesematerial.]

  - name: heart
    description: An abnormal heart, above all an enlarged one; absent means a normal heart
    terms:
      en: [cardiomegaly]
      de: [Kardiomegalie, Herzvergrößerung, Herzverbreiterung, Cor bovinum]
      fr: [cardiomégalie]
    anatomy:
      en: [heart, cardiac silhouette, cardiac, cardiomediastinal, cardio mediastinal, cardiopericardial, cardiothoracic ratio, left|right atrium|ventricle]
      de: [Herz, Cor, Herzschatten, Herzsilhouette]
      fr: [cœur, silhouette cardiaque, cardiaque, cardiomédiastinale, cardio-médiastinale, index cardiothoracique]
      zh: [心影, 心脏]
    exclusions:
      en: [heart failure|valve|border|disease|surgery, cardiac device|pacemaker|generator|lead|monitor|surgery|apex|fat]
      de: [Herzinsuffizienz, Herzklappe, Herzrand]
    prompts:
      present:
        en: [The heart is enlarged., Cardiomegaly., Enlarged cardiac silhouette.]
        de: [Das Herz ist vergrößert., Kardiomegalie., Verbreiterte Herzsilhouette.]
      absent:
        en: [The heart is normal in size., No cardiomegaly., Normal cardiac silhouette.]
        de: [Das Herz ist normal groß., Keine Kardiomegalie., Unauffällige Herzsilhouette.]
  - name: mediastinum
    description: An abnormal mediastinum, hilum or aorta; absent means that they are normal
    terms:
      en: [lymphadenopathy, adenopathy, pneumomediastinum, mediastinal|hilar|paratracheal mass, mediastinal emphysema, aneurysm, "atherosclero*", aortic + calcification]
      de: [Lymphadenopathie, Mediastinalverbreiterung, Mediastinalverlagerung, Mediastinalshift, Mediastinalemphysem, Pneumomediastinum, Aortensklerose, Aortenelongation, Aneurysma, mediastinale Raumforderung]
      fr: [adénopathie, adénomégalie, pneumomédiastin, anévrisme, masse médiastinale]
      zh: [纵隔气肿, 纵隔肿块, 纵隔占位, 主动脉硬化]
    anatomy:
      en: [mediastinum, mediastinal contour, cardiomediastinal, cardio mediastinal, hilum, hilar, aorta, aortic, thoracic|ascending|descending aorta, aortic arch|knob, mediastinal|hilar lymph node]
      de: [Mediastinum, Mediastinalschatten, Hilus, Hili, Aorta]
      fr: [médiastin, médiastinal, cardiomédiastinale, cardio-médiastinale, hile, aorte]
      zh: [纵隔, 肺门, 主动脉]
    prompts:
      present:
        en: [The mediastinum is widened., Tortuous and calcified aorta., Enlarged hilar lymph nodes.]
        de: [Das Mediastinum ist verbreitert., Elongierte und sklerosierte Aorta., Verplumpte Hili.]
      absent:
        en: [The mediastinum is normal., Normal mediastinal and hilar contours., The aorta is unremarkable.]
        de: [Das Mediastinum ist schlank., Unauffälliges Mediastinum., Die Hili sind unauffällig.]

  - name: lung
    concepts:
      - name: pneumonia
        description: Pneumonia, an infiltrate, consolidation or airspace opacity
        terms:
          en: [pneumonia, consolidation, infiltrate, bronchopneumonia, pneumonitis, consolidative, airspace|alveolar disease|process, air space disease]
          de: [Pneumonie, Infiltrat, Konsolidierung, pneumonisch]
          fr: [pneumopathie, condensation, infiltrat, pneumonie, foyer, opacité alvéolaire]
          zh: [肺炎, 实变, 浸润, 渗出, 炎症, 感染]
        weak_terms:
          en: [airspace|alveolar opacity|opacification, air space opacity, infection, infectious]
          de: [alveoläre Verschattung, entzündlich]
        exclusions:
          en: [granulomatous|prior|old|previous|remote|healed + infection, s/p left|right| pneumonia, status post left|right| pneumonia]
          de: [postentzündlich, Z.n. Pneumonie, Zustand nach Pneumonie]
          fr: [pneumopathie interstitielle, foyer de fracture]
        prompts:
          present:
            en: [Focal consolidation consistent with pneumonia., Patchy airspace disease., There is an infiltrate in the lung.]
            de: [Pneumonisches Infiltrat., Fleckige Konsolidierung., Infiltrat im Unterfeld.]
          absent:
            en: [No focal consolidation., No evidence of pneumonia., The lungs are free of infiltrate.]
            de: [Kein Infiltrat., Kein Anhalt für eine Pneumonie., Keine Konsolidierung.]
      - name: atelectasis
        description: Atelectasis or collapse of lung
        terms:
          en: [atelectasis, lobar collapse, "atelecta*", collapse + lobe|lung|lobar|lingula|segmental, collapse of the| left|right upper|middle|lower]
          de: [Atelektase, Belüftungsstörung, Dystelektase, Minderbelüftung, "*telekta*", minderbelüftet]
          fr: [atélectasie, trouble ventilatoire, collapsus]
          zh: [肺不张, 不张, 膨胀不全]
        prompts:
          present:
            en: [Basilar atelectasis., Linear opacity consistent with subsegmental atelectasis., There is collapse of a lobe.]
            de: [Basale Atelektase., Streifige Dystelektasen., Belüftungsstörung im Unterfeld.]
          absent:
            en: [No atelectasis., The lungs are well expanded without atelectasis., No lobar collapse.]
            de: [Keine Atelektase., Keine Belüftungsstörung., Seitengleich belüftete Lunge ohne Dystelektasen.]
      - name: emphysema
        description: Pulmonary emphysema or COPD, but not air in the soft tissues
        terms:
          en: [emphysema, COPD, obstructive lung|pulmonary|airway disease]
          de: [Lungenemphysem, Emphysem, COPD]
          fr: [emphysème, BPCO, emphysémateux]
          zh: [肺气肿, 慢阻肺, COPD]
        weak_terms:
          en: [bullous, hyperinflated, hyperinflation, hyperexpanded, hyperexpansion, overinflated]
          de: [bullös, überbläht, Überblähung]
        exclusions:
          en: [subcutaneous|surgical|mediastinal + emphysema, emphysema + soft tissue, emphysema + chest wall, emphysema + neck]
          de: [Weichteilemphysem, Hautemphysem, Mediastinalemphysem, Thoraxwandemphysem, subkutan + Emphysem]
          fr: [emphysème sous-cutané, emphysème des parties molles]
        prompts:
          present:
            en: [Pulmonary emphysema., Hyperinflated lungs with flattened diaphragms consistent with COPD., Emphysematous changes of the lungs.]
            de: [Lungenemphysem., Überblähte Lunge mit abgeflachten Zwerchfellen bei COPD., Emphysematöse Lungenveränderungen.]
          absent:
            en: [No emphysema., Normal lung volumes without signs of COPD., No emphysematous changes.]
            de: [Kein Lungenemphysem., Keine Zeichen einer COPD., Keine emphysematösen Veränderungen.]
      - name: fibrosis
        description: Fibrosis, scarring or increased interstitial markings that are not due to the heart
        terms:
          en: [fibrosis, interstitial lung disease, scarring, honeycombing, ild, reticulation, fibronodular, interstitial disease|change]
          de: [Fibrose, Lungengerüstveränderung, Narbe, narbig, fibrotisch, interstitielle Zeichnungsvermehrung]
          fr: [fibrose, pneumopathie interstitielle, syndrome interstitiel, rayon de miel]
          zh: [纤维化, 纤维灶, 间质性改变, 纤维条索]
        weak_terms:
          en: [reticular|reticulonodular|interstitial opacity|pattern, increased|prominent|coarse|coarsened interstitial marking, interstitial prominence]
          de: [retikuläre Zeichnungsvermehrung]
        prompts:
          present:
            en: [Pulmonary fibrosis., Coarse reticular markings of interstitial lung disease., Scarring in the lung.]
            de: [Lungenfibrose., Fibrotische Lungengerüstveränderungen., Narbige Veränderungen der Lunge.]
          absent:
            en: [No pulmonary fibrosis., No interstitial lung disease., No scarring in the lungs.]
            de: [Keine Lungenfibrose., Keine Lungengerüstveränderungen., Keine narbigen Veränderungen.]
      - name: mass_lesion
        description: A nodule, mass or suspected tumour in the lung
        terms:
          en: [pulmonary nodule, lung mass, nodule, mass, tumor, neoplasm, carcinoma, lung cancer, pulmonary|lung metastasis, coin lesion]
          de: [Rundherd, Raumforderung, Tumor, Karzinom, Lungenmetastase, Herdbefund, Nodulus, Noduli]
          fr: [nodule, masse, tumeur, micronodule, carcinome]
          zh: [结节, 肿块, 占位, 肿瘤, 肺癌]
        weak_terms:
          en: [masslike]
          de: [nodulär, knotig]
        exclusions:
          en: [mass effect, lipoma, thyroid|breast|neck|abdominal|mediastinal|paratracheal|skin|tissue|bone nodule|mass|tumor|carcinoma]
          de: [mediastinale Raumforderung]
          fr: [effet de masse, masse médiastinale, nodule thyroïdien]
          zh: [甲状腺结节, 乳腺结节]
        prompts:
          present:
            en: [There is a pulmonary nodule., A mass in the lung., Rounded nodular opacity in the lung.]
            de: [Pulmonaler Rundherd., Raumforderung der Lunge., Rundlicher Herdbefund in der Lunge.]
          absent:
            en: [No pulmonary nodule or mass., No suspicious nodules., No lung mass is seen.]
            de: [Kein Rundherd., Keine pulmonale Raumforderung., Keine suspekten Herdbefunde.]

  - name: pleura
    concepts:
      - name: pneumothorax
        description: Air in the pleural space
        terms:
          en: [pneumothorax, "*pneumothorax", "*pneumothoraces", ptx, pleural air]
          de: [Pneumothorax, Pneu]
          fr: [pneumothorax, hydropneumothorax, épanchement gazeux]
          zh: [气胸]
        exclusions:
          en: [s/p left|right| pneumothorax|ptx, status post left|right| pneumothorax|ptx]
          de: [Z.n. Pneumothorax|Pneu, Zustand nach Pneumothorax|Pneu, "*pneumoni*", Pneumomediastinum, Pneumoperitoneum, Pneumoperikard, Pneumektomie, Pneumonektomie]
        prompts:
          present:
            en: [There is a pneumothorax., Apical pneumothorax with a visible pleural line., Large pneumothorax.]
            de: [Pneumothorax., Apikaler Pneumothorax mit sichtbarer Pleuralinie., Ausgedehnter Pneumothorax.]
          absent:
            en: [No pneumothorax., There is no evidence of pneumothorax., No pneumothorax is seen.]
            de: [Kein Pneumothorax., Kein Nachweis eines Pneumothorax., Ein Pneumothorax ist nicht abgrenzbar.]
      - name: pleural_effusion
        description: Fluid in the pleural space, or a blunted costophrenic angle
        terms:
          en: [pleural effusion, effusion, pleural fluid, hydrothorax, hemothorax, hydropneumothorax, hemopneumothorax, empyema, fluid + fissure, fluid + pleural space]
          de: [Pleuraerguss, Erguss, Hämatothorax, Serothorax, Seropneumothorax, Pleuraempyem]
          fr: [épanchement pleural, épanchement, pleurésie, hémothorax, hydropneumothorax]
          zh: [胸腔积液, 胸水, 胸膜腔积液, 液气胸]
        weak_terms:
          en: [blunted + costophrenic]
          de: [Randwinkel|Recessus|Sinus + verschattet|verstrichen|abgerundet]
        exclusions:
          en: [pericardial|joint|shoulder effusion, s/p left|right| pleural| effusion, status post left|right| pleural| effusion]
          de: [Z.n. Pleuraerguss|Erguss, Zustand nach Pleuraerguss|Erguss, Perikarderguss, Gelenkerguss]
          fr: [épanchement péricardique|gazeux|articulaire]
        prompts:
          present:
            en: [There is a pleural effusion., Small effusion blunting the costophrenic angle., Bilateral pleural effusions.]
            de: [Pleuraerguss., Kleiner Randwinkelerguss., Beidseitige Pleuraergüsse.]
          absent:
            en: [No pleural effusion., The costophrenic angles are sharp with no effusion., No pleural fluid is seen.]
            de: [Kein Pleuraerguss., Freie Randwinkel ohne Erguss., Kein Ergussnachweis.]

  - name: vessels
    concepts:
      - name: congestion
        description: Pulmonary vascular congestion, cephalisation or redistribution
        terms:
          en: [pulmonary vascular congestion, vascular congestion, congestion, congested, cephalization, vascular redistribution, venous hypertension, upper lobe diversion,
            vascular|venous|vasculature|vascularity|vessel + engorged|indistinct|indistinctness, vascular prominence,
            increased|prominent pulmonary|central| vascularity|vasculature]
          de: [Stauung, pulmonalvenöse Stauung, gestaut, Umverteilung, Kranialisation]
          fr: [congestion, redistribution vasculaire, surcharge vasculaire, stase]
          zh: [肺淤血, 肺瘀血]
        weak_terms:
          en: [heart failure, chf, volume|fluid overload]
          de: [kardiale Dekompensation]
        anatomy:
          en: [pulmonary vasculature, pulmonary vascularity, vasculature, vascularity, pulmonary vessel|vascular]
          de: [Lungengefäßzeichnung, Gefäßzeichnung]
        prompts:
          present:
            en: [Pulmonary vascular congestion., Engorged pulmonary vessels with cephalization., Central venous congestion.]
            de: [Pulmonalvenöse Stauung., Stauungszeichen mit Umverteilung., Zentral gestaute Lungengefäße.]
          absent:
            en: [No pulmonary vascular congestion., The pulmonary vasculature is normal., Pulmonary vascularity is within normal limits.]
            de: [Keine pulmonalvenöse Stauung., Keine Stauungszeichen., Unauffällige Lungengefäßzeichnung.]
      - name: pulmonary_edema
        description: Interstitial or alveolar oedema of the lungs
        terms:
          en: [pulmonary edema, edema, interstitial edema, kerley]
          de: [Lungenödem, Ödem, Überwässerung, Kerley]
          fr: [œdème pulmonaire, œdème, OAP]
          zh: [肺水肿]
        exclusions:
          en: [tissue|subcutaneous|wall|extremity|leg|marrow|laryngeal edema, s/p pulmonary| edema, status post pulmonary| edema]
          de: [Z.n. Lungenödem, Zustand nach Lungenödem, Weichteilödem, Beinödem, Hautödem]
        prompts:
          present:
            en: [Pulmonary edema., Interstitial edema with septal lines., Bilateral perihilar opacities of alveolar edema.]
            de: [Lungenödem., Interstitielles Ödem mit Kerley-Linien., Perihiläres alveoläres Ödem.]
          absent:
            en: [No pulmonary edema., No interstitial edema., There is no evidence of edema.]
            de: [Kein Lungenödem., Kein interstitielles Ödem., Keine Zeichen der Überwässerung.]

  - name: bones
    concepts:
      - name: fracture
        description: A fracture of any bone, new or old
        terms:
          en: [fracture, rib fracture, fx, broken rib]
          de: [Fraktur, Rippenfraktur, Rippenbruch, Sinterung]
          fr: [fracture, tassement]
          zh: [骨折]
        weak_terms:
          en: [compression|wedge deformity]
          de: [Keilwirbel]
        exclusions:
          en: [wire|lead|catheter|screw|hardware fracture, fractured sternotomy|sternal| wire|lead|catheter|screw, fracture of + wire|lead|catheter|screw|rod, wire|lead|screw|rod|catheter is|are fractured]
          de: [Cerclagenfraktur, Sondenfraktur]
        prompts:
          present:
            en: [There is a rib fracture., Old healed rib fractures., Compression fracture of a vertebral body.]
            de: [Rippenfraktur., Alte konsolidierte Rippenfrakturen., Sinterungsfraktur eines Wirbelkörpers.]
          absent:
            en: [No fracture., No displaced rib fracture is seen., No evidence of acute fracture.]
            de: [Keine Fraktur., Keine dislozierte Rippenfraktur., Kein Frakturnachweis.]
      - name: bones_other
        description: Any other finding in the bones, such as degeneration, osteopenia or scoliosis; absent means normal bones
        terms:
          en: [degenerative, djd, spondylosis, "spondyl*", osteophyte, "osteophyt*", spur, "*scoliosis", "*scoliotic", "*curvature", kyphosis, osteopenia, osteopenic,
            osteoporosis, demineralization, "*arthritis", "*arthritic", "*arthrosis", arthropathy, endplate change|sclerosis, hyperostosis, dish, disc|disk disease, disc|disk space narrowing, syndesmophyte, lytic|sclerotic|blastic lesion,
            bone|bony|osseous metastasis]
          de: [degenerativ, Spondylose, Spondylosis, Spondylophyt, Osteophyt, Osteochondrose, Skoliose, skoliotisch, Kyphose, Osteopenie, Osteoporose, Arthrose, Osteolyse, kalksalzgemindert]
          fr: [dégénératif, dégénérative, "*arthrose", scoliose, ostéophyte, ostéopénie, ostéoporose, déminéralisation]
          zh: [退行性, 退变, 骨质增生, 骨质疏松, 侧弯, 骨质破坏]
        anatomy:
          en: [skeleton, bony thorax, osseous anatomy, bone, bony, osseous, skeletal, spine, thoracic spine]
          de: [Skelett, knöcherner Thorax, ossär, knöchern, Wirbelsäule]
          fr: [squelette, cadre osseux, osseux]
          zh: [骨质, 胸廓]
        prompts:
          present:
            en: [Degenerative changes of the thoracic spine., Scoliosis of the spine., The bones are osteopenic.]
            de: [Degenerative Veränderungen der Brustwirbelsäule., Skoliose der Wirbelsäule., Osteopenie.]
          absent:
            en: [The bones are unremarkable., No degenerative changes of the spine., Normal osseous structures.]
            de: [Unauffälliges Skelett., Keine degenerativen Veränderungen., Regelrechter knöcherner Thorax.]

  - name: other_findings
    kind: text
    description: Findings that have no field of their own
    terms:
      en: [subcutaneous|surgical emphysema, soft tissue emphysema, hernia, elevated|elevation + diaphragm|hemidiaphragm, eventration, granuloma, pericardial effusion,
        pleural thickening|plaque, pneumoperitoneum, free air, foreign body, artifact, low lung volume]
      de: [Weichteilemphysem, Hautemphysem, Hernie, Zwerchfellhochstand, Granulom, Perikarderguss, Pleuraschwiele, Pleuraplaque, freie Luft, Fremdkörper, Artefakt]
  - name: impression
    kind: text
    description: The report's own conclusion
    sections:
      en: [conclusion, opinion, summary]
      de: [Beurteilung, Zusammenfassung, Ergebnis]
