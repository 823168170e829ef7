# How French reports describe things, in any speciality. en.yaml explains the keys.
head: first
adjective: "(?:ales?|als?|aux|aires?|iques?|euses?|eux|i[fv]e?s?|ienn?e?s?|ieure?s?|ables?|ibles?|elles?|els?|oires?|antes?)$(?<!^canal)(?<!^canaux)(?<!^ovaire)(?<!^ovaires)(?<!^signal)(?<!^surrenale)(?<!^surrenales)(?<!^amygdales)"
disease: "(?:ites?|[oa]ses?|megalies?|omes?|pathies?|ectomies?|otomies?|plasties?|ectasies?|emes?)$(?<!ilites)(?<!ilite)(?<!orbite)(?<!orbites)(?<!cavite)(?<!cavites)(?<!trophicite)(?<!base)(?<!bases)(?<!systeme)"
opposite_prefixes: [hyper, hypo, iso, macro, micro, intra, extra, supra, infra, sous, sus, endo, exo, peri, para, retro, post]
negating_prefixes: [non, non-, in, ir, im, dés, a]

classes:
  ignored: [ce, cet, cette, ces, se, s, sa, son, ses, leur, leurs, y, qu, que, c, lui, elle, ils, elles, tout, tous, toute, toutes, même, plus, moins, peu, assez, trop, soit, notamment, surtout, ici, comme,
    deux, trois, quatre, "correspond*", "représent*", responsable, responsables, "entraîn*", traduisant, témoignant, "présentant", "mesur*", "situé*", "centré*", "étendu*", "estimé*", "évalué*", "réalis*", "décrit*", "noté*", note,
    "mis* en évidence", "compar*", "explor*", "analys*", patient, patiente, âge, clinique, examen, examens, scanner, irm, échographie, tdm, doppler, mode, acquisition, "séquence*", "coupe*", "fenêtre*", plan, injection, produit, contraste, temps, t,
    bilan, contrôle, avis, intérêt, ordre, type, allure, origine, nature, argument, arguments, évidence, stigmate, stigmates, nombre, axe, mm, cm, ml, cc, x, ans, mois, jours, date, ailleurs, reste, ensemble, total, niveau, regard,
    voir, ci dessus|dessous, lame, flèche, place, position, situation, rapport, faveur, lien, côté, part, apparition, présence, "précédent*", "actuel*", fait, cadre, limites, "majoration", "diminution", "régression"]
  idle: [autre, autres, "suspect*", "patholog*", "anormal*", "évolutif*", "évolutive*", "significati*", "évident*", "franc*", net, nette, quelques, plusieurs, "associé*", "adjacent*", "spécifique*", "global*", "prédomin*", bon, bonne,
    "décelé*", "individualis*", "spontan*", "discrètement", "légèrement", notable, "millimétrique*", "centimétrique*", "infracentimétrique*", infra centimétrique|centimétriques, "morphologique*"]
  place: [dans, sur, au, aux, à, en, sous, entre, autour, au niveau, au sein, en regard, le long]
  vague: [anomalie, anomalies, atteinte, syndrome, processus, remaniement, remaniements, modification, modifications, formation, formations, image, images, trouble, troubles]
  part: [lobe, lobes, base, bases, apex, zone, zones, quadrant, segment, segments, pôle, région, régions, partie, portion, parenchyme, plage, plages, foyer, étage]
  scale: [grade, stade, catégorie, score, classe]

aspects:
  size: [taille, tailles, calibre, diamètre, longueur, hauteur, épaisseur, dimensions]
  contour: [contour, contours, forme, morphologie]
  volume: [volume]
  texture: [échostructure, échogénicité, signal, densité]
  appearance: [aspect, structure, structures, silhouette]

attributes:
  position: {supérieur: ["supérieur*"], moyenne: [], inférieur: ["inférieur*"], apical: [apicale], basal: [basale], antérieur: ["antérieure*"], postérieur: ["postérieur*"], médial: [interne, médiale], latéral: [externe, latérale], proximal: ["proxima*"], distal: ["dista*"]}
  size: {augmenté: ["augment*", "hypertrophi*"], élargi: ["élargi*"], dilaté: ["dilat*"], atrophique: []}
  appearance: {perméable: ["perméab*"], homogène: [homogènes], hétérogène: [hétérogènes], régulier: [réguliers, régulière], symétrique: [symétriques], fin: [fine, fins, fines], épaissi: [épaissie, épaissies], libre: [libres], respecté: [respect], en place: []}
headings: {technique: technique|protocole}
measures: {mm: measurement, ml: volume measurement, "°": angle, UH: attenuation, cm/s: velocity}
labels: {other: autres, amount: taille, acuity: ancienneté, location: siège, position: siège, appearance: aspect, contour: morphologie, measurement: mesure,
  volume measurement: volume mesuré, attenuation: atténuation, velocity: vitesse, category: catégorie, assessment: classification, general: général,
  other findings: autres anomalies, other structures: autres structures, devices: matériel, procedures: antécédents chirurgicaux, abnormal: anormal}
sentences: {organ: "{name} {value}.", organs: "{name} {value}.", present: "{name} {value}.", uncertain: "Possible {name} {value}.", absent: "Pas de {name} {value}."}
