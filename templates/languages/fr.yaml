# How French reports are worded. en.yaml explains the keys.
name: French
decimal_comma: true
noun_first: true
stemming: [["(?<=...)aux$", al], ["(?<=..)euses?$", eux], ["(?<=...)(?:e?es?|(?<!s)s)$", ""], ["(?<=...)([lnt])\\1$", "\\1"]]
plural: "[sx]$"
adjective: "(?:ifie|ique|eux|euse)e?s?$"
common_words: [le, la, les, de, du, et, pas, est, sans, une, un, avec, droit, droite, gauche, au, aux, dans, sur, ou, aucun, aucune]
abbreviations: [dr, pr, mme, mlle, cf, env, ex, vs, sup, inf]
adverbs: [formellement, totalement, complètement, clairement, nettement, actuellement, également, toujours, être, été, bien, très, globalement, significative, significatif]

headings:
  context: [indication, renseignements cliniques|, clinique, contexte clinique|, motif, motif de l'examen, histoire clinique|, antécédents, question, comparaison, examen antérieur|,
    technique, protocole, date, history, comparison]
  findings: [résultat, description, compte rendu, observation, constatations, interprétation, findings, report]
  impression: [conclusion, impression, synthèse, au total, diagnostic]
  advice: [recommandation, conduite à tenir]

heading_words:
  findings: [résultat, constatation]
  impression: [conclusion]
  advice: [recommandation]
  context: [indication, motif, antécédent, histoire, anamnèse, clinique, renseignement, symptôme, demande]

preambles: [diagnostic]
whole_headings: [examen]

versions:
  preliminary: [compte rendu préliminaire|provisoire, résultat|lecture préliminaire|provisoire]
  original: [compte rendu initial|original]
  final: [compte rendu définitif|final, résultat définitif]
  addendum: [addendum, additif, rectificatif, correctif, erratum, relecture, complément]

cues:
  negation_before: [pas, pas de|d, sans, aucun, aucune, absence, ni, jamais, disparition, résolution, régression complète, ablation|retrait de|du|d|des, libre|indemne|exempt de|d,
    a|existe|voit|observe|retrouve|visualise plus de|d, nie]
  negation_of_word: [non]
  answer: [non, aucun, aucune, "? non"]
  negation_after: [(-),  absent, absente, absents, absentes, néant, négatif, négative, disparu, disparue, résolu, résolue, résorbé, retiré, retirée, retirés, enlevé, enlevée, exclu, exclue,
    éliminé, éliminée, complètement|totalement régressé,
    non|pas|plus visible|visibles|visualisé|visualisée|retrouvé|retrouvée|retrouvés|identifié|identifiée|décelable|vu|vue|objectivé|objectivée|présent|présente, improbable, très| peu probable|vraisemblable,
    décrit|décrite|mentionné|mentionnée par erreur, décrit|décrite à tort]
  hedge_before: [possible, possibles, probable, probables, possiblement, probablement, vraisemblablement, suspicion, suspect|suspecte de|d, doute sur, évoquant, évoque, évoquer, évocateur|évocatrice de|d,
    pouvant, pourrait, peut, éventuel, éventuelle, suggérant, ne peut|pouvant|permet pas| exclure|éliminer, sans pouvoir exclure|éliminer, ne permet|permettant pas d exclure|éliminer,
    ressemble|ressemblent|ressemblant à]
  hedge_after: [possible, possibles, probable, probables, douteux, douteuse, suspecté, suspectée, "?", non|pas exclu|exclue|éliminé|éliminée, ne peut exclu|exclue|éliminé|éliminée, ne peut pas exclu|exclue|éliminé|éliminée, à confirmer]
  hedge_around: [versus, vs]
  hypothetical_before: [si, recherche de|d, pour éliminer|exclure, en cas de|d, risque de|d,
    simule, simulent, simulant, mime, miment, mimant, fausse image de|d, existe|a t il, s il, attendrait]
  pseudo: [pas|absence de|d modification|changement|évolution|majoration|augmentation|progression|régression, sans|aucune|aucun modification|changement|évolution|majoration|progression,
    non|pas modifié|modifiée|majoré|disparu, disparition|résolution partielle|incomplète, partiellement|presque résolu|résorbé|disparu, sans injection|contraste, compatible avec, en faveur,
    en rapport avec, stable, stables, stabilité, "inchangé*", persistance, pose, mise en place, connu, connue, dure|pie mère]
  stop: [";", mais, cependant, toutefois, néanmoins, en revanche, par contre, hormis, sauf, en dehors, malgré, alors que, par ailleurs]
  with: [avec, sans, après, associé|associée à, depuis]
  which: [qui, dont]
  comma: [","]
  and: [et, ainsi que]
  or: [ou, et/ou]
  colon: [":"]
  verb: [est, sont, ont, existe, présente, apparaît, reste, mesure, montre, il, on]
  seen: [visible, visibles, visualisé, visualisée, décelable, retrouvé, retrouvée]
  article: [le, la, les, l, un, une]
  definite: [du, le, la, l]
  of: [de, du, des, d]
  preposition: [à, au, aux, en, dans, sur, par, pour]
  part: [extrémité]
  filler: [(, ), /, oui, n, ne, signe, signes, récidive, environ, mesurant, aujourd'hui, ce jour, "? oui", son, sa, ses]
  aspect: [taille, aspect, contours, volume, calibre, morphologie, diamètre, silhouette]
  degree: [petit, petite, petits, petites, minime, discret, discrète, léger, légère, modéré, modérée, important, importante, sévère, volumineux, volumineuse, abondant, faible, nouveau, nouvelle,
    ancien, ancienne, multiples, diffus, diffuse, apparition, présence]
  left: [gauche, gauches]
  right: [droit, droite, droits, droites]
  both: ["bilatéra*", des deux côtés]
  normal: [normal, normale, normaux, normales, sans particularité|particularités|anomalie|anomalies, intact, intacte, intègre, intégrité, respecté, respectée, dans les limites de la normale,
    non|pas dilaté|dilatée|dilatées|élargi|augmenté|épaissi|épaissie]
  abnormal: ["anormal*", anormaux, "augment*", "élargi*", "dilat*", "épaissi*", "hypertrophi*", rompu, "calcifié*"]
  abnormality: [anomalie, anomalies, rupture, déchirure, lésion, lésions, sténose, épaississement, dilatation]
  borderline: [limite]
  earlier: [contre, précédemment, auparavant, antérieurement]
  hypothetical_after: [serait attendu|attendue|mieux, chez le|la|son|sa père|mère|frère|sœur, dans la famille]
  history_before: [antécédent|antécédents de|d]
  relative: [père, mère, frère, sœur, parents, tante, oncle, antécédent|antécédents familial|familiaux, nièce, neveu, cousin, cousine, jumeau, jumelle, grands parents]
  list_head: [nie]

markers:
  equals: [est, sont, était, correspond|correspondent|correspondant|dû|due|dus|dues|lié|liée à|au|aux, en rapport avec, s agit de|d|du, avère]
  artifact: ["artéfact*", pli|plis cutané|cutanés, mamelon, mamelons, ombre mamelonnaire, superposition, superpositions, image construite, sommation, volume partiel]
  status_post: [statut|status|état post|après, suites de|d, au décours]
  formerly: [était|étaient visible|visibles|présent|présente|décrit|décrite, examen|cliché|scanner précédent|antérieur montrait|retrouvait, hier]
  still: [toujours, encore, déjà, également, "persist*", stable, stables, "inchangé*", "majoré*", "diminué*", "augmenté*"]
  pronoun: [il, elle, ils, elles, celui|celle|ceux|celles ci, ceci]
  one: [un|une autre]
  adds: [autre, autres, second, seconde, deuxième, troisième, nouveau, nouvelle, également, par ailleurs, confirmé, accord]
  distance: [au dessus|dessous, du mamelon, de la plèvre|carène|peau]
  stub: [voir, cf, en attente|cours, à suivre|venir, annulé, non réalisé|interprété|dicté|disponible, pas de compte rendu, "inchangé*", stable, idem]
  verdict: [aigu, aiguë, évolutive, bénin, bénigne, rads, birads, acr]
  seeming: [apparent, apparente, supposé, supposée, suspecté, suspectée, décrit, décrite]
  proved: [avère, avéré, avérée, en fait|réalité]
  resembles: [ressemble|ressemblent|ressemblant à]
  generic: [serait, seraient, donnerait, typiquement, habituellement, généralement, pas toujours]
  place: [quadrant, lobe, pôle, segment, région, apex, base]
  near: [près|proche de|du|d, au contact de|du|d]
  now: [actuellement, maintenant, ce jour]
  person: [clinicien, médecin, chirurgien, interne, infirmière, équipe, service]
  largest: [plus gros|grosse|grand|grande|volumineux|volumineuse]

frames:
  negation: [probabilité ... très faible]
  hypothetical: ["^est|y|existe|a ... ?", risque|risques|complications ... expliqué|expliqués|expliquées]
numbers: {deux: 2, trois: 3, quatre: 4, cinq: 5}

identifying: [janvier, février, mars, avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre, janv, févr, lundi, mardi, mercredi, jeudi, vendredi, samedi, dimanche,
  dr, docteur, pr, professeur, monsieur, madame, mme, mlle, né|née le, ipp, tél, téléphone, hôpital, chu, âgé|âgée de]
identifying_pattern: "\\bMr?\\.? [A-ZÉ][a-zA-Zé]"

# "de" loses its vowel before another one.
elision: [["\\b([Dd])e (?=[aeiouyéèêœ])", "\\1'"]]
phrasing:
  finding: &thing
    present: ["Présence de {name}.", "{name}.", "{name} visible.", "Signes de {name}."]
    absent: ["Pas de {name}.", "Absence de {name}.", "Pas de signe de {name}.", "Sans {name}.", "Il n'y a pas de {name}.", "{name} non visible.", "Pas de {name} visible.",
      "Il n'existe pas de {name}.", "Aucun signe de {name}.", "Pas de {name} décelable.", "On ne retrouve pas de {name}.", "Absence de signe de {name}.", "Sans signe de {name}.",
      "On ne voit pas de {name}.", "Absence de {name} visible.", "L'examen ne montre pas de {name}.", "Pas d'image de {name}.", "{name} non décelable.", "Sans {name} visible.",
      "Toujours pas de {name}."]
  device:
    <<: *thing
    present: ["{name} en place.", "Présence de {name}.", "{name} visible.", "{name} en bonne position."]
  organ:
    present: ["{name} d'aspect anormal.", "{name} de taille augmentée.", "{name} : anomalie.", "{name} de morphologie anormale."]
    absent: ["{name} sans particularité.", "{name} d'aspect normal.", "{name} sans anomalie.", "{name} de taille normale.", "{name} de morphologie normale.",
      "{name} dans les limites de la normale.", "{name} de volume normal.", "{name} de contours normaux.", "{name} : aspect normal.", "{name} sans anomalie visible.",
      "{name} sans anomalie décelable.", "{name} toujours sans particularité.", "{name} d'aspect globalement normal.", "{name} : pas d'anomalie.", "{name} de calibre normal."]
