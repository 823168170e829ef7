# Spellings of one projection, in lower case with underscores. Any other view keeps its own name.
frontal: [pa, ap, p.a., a.p., posteroanterior, anteroposterior, ap_supine, ap_erect, ap_portable, postero_anterior, antero_posterior]
lateral: [lat, ll, rl, left_lateral, right_lateral, seitlich]
cc: [cranio_caudal, craniocaudal]
mlo: [medio_lateral_oblique, mediolateral_oblique]
