# How German reports describe things, in any speciality. en.yaml explains the keys.
head: last
adjective: "(?:al|ar|ig|lich|isch|iv|os|iert|bar|haft|formig|end)(?:e[mnrs]?)?$(?<!kanal)(?<!arthrose)(?<!stenose)(?<!skoliose)"
disease: "(?:itis|[oa]sen?|megalie|ome?|pathie|ektomie|otomie|penie|odem|erguss|ergusse|fraktur|frakturen|ruptur|zysten?|lasion|lasionen|verkalkung|verkalkungen|herde?|blutung)$(?<!blase)"
opposite_prefixes: [hyper, hypo, iso, uber, unter, ober, makro, mikro, intra, extra, supra, infra, sub, endo, peri, para, retro, post, innen, aussen]
negating_prefixes: [un, in, ir, a, nicht]

classes:
  ignored: [siehe, dies, diese, dieser, dieses, es, sich, sie, hier, dort, so, auch, noch, nur, etwa, ca, insbesondere, soweit, sonst, ansonsten, weiterhin, zwei, drei, "zeig*", "entsprech*", "besteh*", "find*", "erschein*", "darstell*", "dargestellt*", "mitabgebildet*", "miterfasst*",
    "beurteil*", "abgrenz*", "nachweis*", "hinweis*", anhalt, zeichen, sinne, patient, patientin, alter, untersuchung, "voruntersuchung*", "voraufnahme*", aufnahme, vergleich, ct, mrt, sonographie, kontrolle, lage, mm, cm, ml, zustand, z, n]
  idle: ["ander*", "weiter*", "suspekt*", "patholog*", "eindeutig*", "sicher*", "relevant*", "wesentlich*", "höhergradig*", "größer*", "einzeln*", "angrenzend*", "begleitend*", "übrig*", "bekannt*"]
  place: [in, im, am, an, auf, über, unter, entlang, zwischen, innerhalb]
  vague: [Veränderung, Veränderungen, Erkrankung, Prozess, Auffälligkeit, Auffälligkeiten, Befund]
  part: [Lappen, Oberlappen, Unterlappen, Basis, Spitze, Zone, Quadrant, Segment, Pol, Oberpol, Unterpol, Region, Bereich, Anteil, Abschnitt, Parenchym]
  scale: [Grad, Stadium, Kategorie, Score, Klasse]

aspects:
  size: [Größe, Kaliber, Durchmesser, Länge, Höhe, Dicke, Weite]
  contour: [Kontur, Konturen, Form, Konfiguration, Berandung]
  volume: [Volumen]
  texture: [Echostruktur, Echogenität, Signal, Signalverhalten, Dichte]
  appearance: [Struktur, Strukturen, Silhouette, Schatten]

attributes:
  position: {oben: ["obere*", "kranial*"], mittig: ["mittlere*"], unten: ["untere*", "kaudal*"], apikal: ["apikale*"], basal: ["basale*"], ventral: ["ventrale*"], dorsal: ["dorsale*"], medial: ["mediale*"], lateral: ["laterale*"], proximal: ["proximale*"], distal: ["distale*"]}
  size: {vergrößert: ["vergrößerte*", Vergrößerung], verbreitert: ["verbreiterte*"], erweitert: ["erweiterte*", "dilatiert*"], verschmälert: ["verschmälerte*"], schlank: [schmal]}
  appearance: {homogen: ["homogene*"], inhomogen: ["inhomogene*"], glatt: [glatt begrenzt|berandet], verdickt: ["verdickte*"], mittelständig: [], elongiert: [], symmetrisch: []}
measures: {mm: measurement, ml: volume measurement, "°": angle, HE: attenuation, cm/s: velocity}
labels: {other: weitere, amount: Größe, location: Lage, position: Lage, appearance: Aspekt, contour: Kontur, volume: Volumen, acuity: Alter, type: Art, measurement: Maß,
  volume measurement: Volumenmaß, angle: Winkel, attenuation: Dichtewert, velocity: Geschwindigkeit, category: Kategorie, assessment: Einstufung, general: Allgemein,
  other findings: weitere Befunde, other structures: weitere Strukturen, devices: Fremdmaterial, procedures: Voroperationen, normal: unauffällig, abnormal: auffällig}
sentences: {organ: "{name} {value}.", organs: "{name} {value}.", present: "{name} {value}.", uncertain: "Verdacht auf {name} {value}.", absent: "Kein {name} {value}."}
