# Spellings of one projection, in lower case with underscores. Any other view keeps its own name.
frontal: [pa, ap, p.a., a.p., posteroanterior, anteroposterior, ap_supine, ap_erect, ap_portable]
lateral: [lat, ll, rl, left_lateral, right_lateral, seitlich]
