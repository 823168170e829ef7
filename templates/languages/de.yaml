# How German reports are worded. en.yaml explains the keys.
name: German
compounds: true
decimal_comma: true
ordinal_dot: true
capital_nouns: true
# Umlauts are typed as "ä" or "ae", and Latin words with "c", "k" or "z".
spelling: [["([aou])e", "\\1"], ["c(?=[aoulrt])", k], ["c(?=[eiy])", z]]
stemming: [["(?<=....)(?:ungen|ung|iert(?:e[mnrs]?)?|e[mnrs]?)$|(?<=...[^s])s$", ""]]
plural: "(?:en|e)$"
adjective: "(?:iert|kalkt|isch|lich|ös)(?:e[mnrs]?)?$"
common_words: [der, die, das, und, kein, keine, keinen, mit, ohne, im, nicht, ist, bei, eine, einer, eines, rechts, links, oder, zur, von, nachweis, beidseits, unauffällig, regelrecht, herz]
abbreviations: [dr, prof, z.b, z.n, v.a, a.e, i.s, i.v, d.h, o.g, u.a, z.t, i.e.l, p.a, a.p, ca, bzw, ggf, evtl, re, li, bds, max, min, vgl, sog, inkl, insb, mögl, geringgr, ggr, bek, verd, zust, pulm, pv, dd, lat, med, diskr]
adverbs: [sicher, eindeutig, mehr, ganz, völlig, vollständig, komplett, weiterhin, aktuell, wesentlich, wesentliche, signifikant, signifikante, relevante, auch, noch, insgesamt, soweit, abschließend, zwischenzeitlich, jetzt, letztlich]

headings:
  context: [Klinik, Klinische Angaben|Information|Fragestellung, Angaben, Indikation, Rechtfertigende Indikation, Anamnese, Vorgeschichte, Fragestellung, Frage,
    Klinik und| Fragestellung, Vergleich, Voruntersuchung, Voraufnahme, Vorbefund, Technik, Methodik, Untersuchung, Datum, Befunddatum, Untersuchungsdatum, Verdachtsdiagnose,
    indication, history, comparison]
  findings: [Befund, Beschreibung, Bericht, Befund und Beurteilung, findings, report]
  impression: [Beurteilung, Zusammenfassung, Ergebnis, Diagnose, Fazit, impression]
  advice: [Empfehlung, Procedere]

heading_words:
  findings: [Befund, Ergebnis]
  impression: [Beurteilung]
  advice: [Empfehlung]
  context: [Anamnese, Indikation, Fragestellung, Klinik, klinisch, Vorgeschichte, Symptom, Beschwerden, Grund, Anlass, Überweisung, Zuweisung]

preambles: [Diagnose]
whole_headings: [Untersuchung]

versions:
  preliminary: [vorläufiger Befund, Vorabbefund, Kurzbefund, Dienstbefund]
  original: [Originalbefund, ursprünglicher Befund]
  final: [Endbefund, endgültiger|finaler|abschließender Befund, Facharztbefund]
  addendum: [Nachtrag, Addendum, Korrektur, Befundkorrektur, Befundergänzung, Ergänzung, Nachbefund, Nachbefundung]

cues:
  negation_before: [kein, keine, keinen, keinem, keiner, keines, keinerlei, nicht typisch|vereinbar|verdächtig|suspekt|hinweisend, nicht im Sinne, ohne, weder, frei von, fehlende|fehlender|fehlendes|fehlenden, Entfernung|Zug|Explantation,
    entfernte|entfernter|entferntes|entferntem, vollständige|komplette Rückbildung|Resorption, Ausschluss, verneint, spricht|sprechen gegen]
  negation_of_word: [nicht]
  answer: [kein, keine, keiner, nicht, "? nein"]
  negation_after: [(-), nein, negativ, entfernt, gezogen, explantiert, ausgeschlossen, auszuschließen, ausschließen, zurückgebildet, rückgebildet, resorbiert,
    vollständig|komplett regredient|rückläufig, abgeheilt, verschwunden, fehlt, "*frei", "*entfernung",
    nicht nachweisbar|abgrenzbar|erkennbar|sichtbar|darstellbar|vorhanden|nachzuweisen|abzugrenzen|nachweisen|abgrenzen|erkennen|vor|nachgewiesen|vorliegend, nicht zu sehen|erkennen, verneint, unwahrscheinlich,
    irrtümlich|fälschlich|fälschlicherweise beschrieben|befundet, Fehlbefund]
  hedge_before: [Verdacht auf, V.a., Verd. auf, fraglich, fragliche|fraglicher|fragliches|fraglichen|fraglichem, möglich, mögliche|möglicher|mögliches|möglichen, möglicherweise, mögl., wahrscheinlich,
    vermutlich, eventuell, evtl., am ehesten, a.e., verdächtig|suspekt auf, könnte, könnten, DD, differentialdiagnostisch, differenzialdiagnostisch, kein sicherer Ausschluss,
    nicht auszuschließende|auszuschließender|auszuschließendes, ähnelt, ähneln, imponiert|wirkt wie]
  hedge_after: [möglich, fraglich, wahrscheinlich, denkbar, "?", nicht auszuschließen|ausgeschlossen|ausschließbar|ausschließen, "*verdächtig*", "*suspekt*", "*verdacht"]
  hedge_around: [versus, vs]
  hypothetical_before: [zum Ausschluss, Frage nach, falls, wenn, Risiko für, Gefahr, zur Abklärung, bei klinischem Verdacht,
    ob, sollte ein|eine|sich, sofern, im Falle, imitiert, imitieren, simuliert, simulieren, täuscht, täuschen, Vortäuschung, fragt|fragte|fragen nach]
  hypothetical_after: [nicht beurteilbar,
    vorgetäuscht, vortäuschen, vortäuscht, "vortäuschend*", wäre, wären, zu erwarten, bei|beim der| Mutter|Vater|Schwester|Bruder, in der Familie]
  pseudo: [keine|ohne Änderung|Veränderung|Befundänderung|Zunahme|Abnahme|Progredienz|Dynamik|Besserung|Größenzunahme|Größenprogredienz|Rückbildung, kein|ohne Befundwandel|Progress,
    nicht verändert|zugenommen|progredient|größenprogredient|regredient|nur|zurückgebildet|entfernt|resorbiert, teilweise|fast|nahezu|weitgehend|partiell zurückgebildet|resorbiert|entfernt,
    fast|nahezu|nicht vollständig|komplett regredient|rückläufig,
    ohne Kontrastmittel|KM, vereinbar mit, passend zu, im Sinne, i.S., wie bei, Anlage, Neuanlage, "unverändert*", "bekannt*", "vorbekannt*", "konstant*", "persistierend*", "progredient*", "regredient*"]
  stop: [";", aber, jedoch, allerdings, sondern, während, außer, abgesehen von, bis auf, ansonsten, sonst, trotz]
  with: [mit, ohne, bei, nach, Z.n., Zustand nach]
  which: [welcher, welche, welches]
  comma: [","]
  and: [und, sowie]
  or: [oder, bzw, beziehungsweise, noch, und/oder]
  colon: [":"]
  verb: [ist, sind, war, wurde, wurden, hat, zeigt, zeigen, findet, finden, besteht, bestehen, liegt, erscheint, misst, endet, projiziert, imponiert]
  seen: [nachweisbar, abgrenzbar, erkennbar, sichtbar, darstellbar, vorhanden]
  article: [der, die, das, den, dem, ein, eine, einen, einem]
  definite: [des, der, dem, im]
  of: [des, der, eines, einer, von, vom]
  preposition: [in, im, am, an, auf, zu, zum, zur, für, als]
  part: ["*spitze", Ende]
  filler: [(, ), /, ja, sich, ca, etwa, Nachweis, Rezidiv, Zeichen, Anhalt, Hinweis, heute, "? ja", sein, seine, dessen, deren]
  aspect: [Größe, Form, Kontur, Konfiguration, Darstellung, Durchmesser, groß, große, großes, großer, breit, breites, konfiguriert, konfiguriertes, dargestellt, Strukturen]
  degree: ["klein*", "gering*", "minimal*", "diskret*", leicht, leichte, leichter, leichtes, "leichtgradig*", "mäßig*", "deutlich*", "ausgeprägt*", "ausgedehnt*", "massiv*", "hochgradig*",
    neu, neue, neuer, neues, alte, alter, "zunehmend*", "multipl*", "diffus*", größte, größere]
  left: ["links*", linke, linken, linker, linkes, linkem, li]
  right: ["rechts*", rechte, rechten, rechter, rechtes, rechtem, re]
  both: [beidseits, "beidseitig*", bds, "bilateral*", beide, beider, beiden, "bipulmonal*", "bibasal*"]
  normal: ["normal*", "unauffällig*", "regelrecht*", "normgroß*", "schlank*", "intakt*", "altersentsprechend*", o.B., im Normbereich, ohne pathologischen| Befund,
    nicht vergrößert|verbreitert|erweitert|verdickt|dilatiert]
  abnormal: ["*vergrößer*", "*verbreiter*", "erweitert*", "dilatiert*", "*verdick*", "elongiert*", "*sklerosiert*", "verplumpt*", "prominent*", "betont*", "verlagert*", "pathologisch*",
    "auffällig*", "vermehrt*", "rupturiert*", "verkalkt*"]
  abnormality: ["*ruptur", "*riss", "*läsion*", "*stenose", "*vergrößerung", "*verbreiterung", "*verdickung"]
  borderline: ["grenzwertig*", grenzwertig vergrößert|vergrößertes|verbreitert]
  earlier: [zuvor, vormals, vorher, früher, ehemals, VU]
  history_before: [anamnestisch]
  relative: [Vater, Mutter, Schwester, Bruder, Eltern, Geschwister, Sohn, Tochter, Tante, Onkel, Großmutter, Großvater, Familienanamnese, familiär,
    Oma, Opa, Nichte, Neffe, Zwilling, Cousin, Cousine, bei|beim der| Mutter|Vater|Schwester|Bruder]
  list_head: [DD, differentialdiagnostisch, differenzialdiagnostisch, verneint]

markers:
  equals: [ist, sind, war, entspricht, entsprechen, entsprechend, handelt, bedingt durch, durch, erweist|erwies sich, vereinbar mit, im Sinne, am ehesten, a.e.]
  artifact: ["*artefakt*", "Hautfalte*", "Mamillenschatten*", Mamille, "Summation*", "Überlagerung*", "Gefäßanschnitt*", "projektionsbedingt*", "Partialvolumen*"]
  status_post: [Z.n., Zustand nach, Zust. n., St.p., Status post|nach]
  formerly: [in der Voraufnahme|Voruntersuchung|VU, im Vorbefund, gestern]
  still: [weiterhin, noch, erneut, auch, wie, bereits, aktuell, jetzt, heute, "unverändert*", "konstant*", "persistier*", größer, kleiner, "*progredient*", "*regredient*"]
  pronoun: [dieser, diese, dieses, dies, er, sie]
  one: [einer, ein|eine weiterer|weitere]
  adds: [weiterer, weitere, weiteres, weiteren, "zusätzlich*", "zweite*", "dritte*", neu, neue, neuer, auch, außerdem, ansonsten, bestätigt]
  distance: [oberhalb, unterhalb, entfernt, kranial|kaudal|distal|proximal der|des, von, vom]
  stub: [siehe, folgt, ausstehend, steht noch| aus, in Bearbeitung, storniert, abgebrochen, nicht befundet|durchgeführt|beurteilbar|diktiert, kein Befund, "unverändert*", keine Befundänderung, idem]
  verdict: ["akut*", benigne, maligne, rads, birads]
  seeming: ["vermeintlich*", "scheinbar*", "fraglich*", "vermutet*", "vorbeschrieben*"]
  proved: [erweist|erwies sich, tatsächlich, in Wirklichkeit, lediglich]
  resembles: [ähnelt, ähneln, imponiert|wirkt wie]
  generic: [würde, würden, typischerweise, üblicherweise, nicht immer, in der Regel]
  place: ["*quadrant*", "*lappen*", "*pol", Segment, "*feld", Uhr]
  near: [nahe, neben, angrenzend an]
  now: [jetzt, aktuell, heute]
  person: [Station, Zuweiser, Hausarzt, Kollege, Kollegin, Kollegen, Dienstarzt]
  largest: [der|die|das größte|größere]

frames:
  negation: [Wahrscheinlichkeit ... sehr gering|niedrig]
  hypothetical: ["^ist|sind|liegt|liegen|besteht|bestehen|gibt|hat ... ?", Risiko|Risiken|Komplikationen ... aufgeklärt|besprochen, über ... aufgeklärt]
numbers: {zwei: 2, drei: 3, vier: 4, fünf: 5}

identifying: [Januar, Jänner, Februar, März, April, Mai, Juni, Juli, August, September, Oktober, November, Dezember, Jan, Feb, Okt, Nov, Dez, Montag, Dienstag, Mittwoch, Donnerstag, Freitag,
  Samstag, Sonntag, Dr, Prof, Herr, Herrn, Frau, Hr, Fr, OA, Oberarzt, Oberärztin, geb, geboren, Tel, Telefon, Fallnummer, "*klinikum", "*krankenhaus", "jährig*", Uhr]
identifying_pattern: "\\bPat(?:ient(?:in)?|\\.) [A-ZÄÖÜ]"

# No pattern puts an article or ending on the name, whose gender is unknown.
phrasing:
  finding: &thing
    present: ["{name}.", "{name} nachweisbar.", "Nachweis von {name}.", "{name} abgrenzbar."]
    absent: ["Kein Nachweis von {name}.", "{name} nicht nachweisbar.", "Kein Anhalt für {name}.", "Ohne {name}.", "Kein Hinweis auf {name}.", "{name} nicht abgrenzbar.",
      "Keine Zeichen von {name}.", "{name} nicht erkennbar.", "{name} nicht vorhanden.", "{name} liegt nicht vor.", "Ohne Nachweis von {name}.", "Ohne Anhalt für {name}.",
      "{name} nicht sichtbar.", "{name} ist nicht nachzuweisen.", "Weiterhin kein Nachweis von {name}.", "Aktuell kein Hinweis auf {name}.", "{name} nicht darstellbar.",
      "Es besteht kein Anhalt für {name}.", "{name} lässt sich nicht abgrenzen.", "Ohne Hinweis auf {name}."]
  device:
    <<: *thing
    present: ["{name} in situ.", "{name} einliegend.", "{name} in unveränderter Lage.", "{name} abgrenzbar."]
  organ:
    present: ["{name} auffällig.", "{name} vergrößert.", "{name} pathologisch verändert.", "{name} verbreitert."]
    absent: ["{name} unauffällig.", "{name} regelrecht.", "{name} normal.", "{name} ohne pathologischen Befund.", "{name} im Normbereich.", "{name} nicht vergrößert.",
      "{name} altersentsprechend.", "{name} normal konfiguriert.", "{name} regelrecht dargestellt.", "{name} ist unauffällig.", "{name} erscheint normal.", "{name} o.B.",
      "{name} weiterhin unauffällig.", "{name} insgesamt regelrecht.", "{name} nicht verbreitert.", "{name} unauffällig dargestellt.", "{name} ist regelrecht.", "{name} imponiert unauffällig."]
