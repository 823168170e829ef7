"""Invented reports of an abdominal ultrasound in three languages, with known findings."""

import random

WORDINGS = {
    "en": {
        "frame": "INDICATION: Pain.\nFINDINGS: {}\nIMPRESSION: {}",
        "liver": (
            ["The liver is normal in size.", "Normal liver.", "The liver is unremarkable."],
            ["The liver is enlarged.", "Mild hepatomegaly."],
        ),
        "liver cyst": (
            ["No cyst in the liver.", ""],
            ["There is a {mm} mm cyst in the liver.", "Small hepatic cyst."],
        ),
        "gallbladder": (
            ["The gallbladder is normal. No gallstones.", "Normal gallbladder without gallstones."],
            ["Multiple gallstones in the gallbladder.", "There is a single gallstone."],
        ),
        "spleen": (["The spleen is normal.", "Spleen of normal size."], ["The spleen is enlarged."]),
        "kidneys": (
            [
                "The kidneys are normal, without hydronephrosis.",
                "Both kidneys are unremarkable. No hydronephrosis.",
            ],
            ["Mild {side} hydronephrosis.", "Moderate hydronephrosis of the {side} kidney."],
        ),
        "kidney cyst": (
            ["No renal cyst.", ""],
            ["A {mm} mm cyst in the {side} kidney.", "Small {side} renal cyst."],
        ),
        "nodule": ([""], ["The liver shows a hypoechoic nodule.", "Hyperechoic nodule in the liver."]),
        "ascites": (["No ascites.", "There is no ascites."], ["Small amount of ascites."]),
        "sides": ["left", "right"],
        "impressions": ["Normal study.", "As above."],
    },
    "fr": {
        "frame": "Indication : douleur.\nRésultats : {}\nConclusion : {}",
        "liver": (
            ["Le foie est de taille normale.", "Foie sans particularité."],
            ["Foie de taille augmentée."],
        ),
        "gallbladder": (
            ["La vésicule est normale, sans calcul.", "Pas de calcul dans la vésicule."],
            ["Calcul de {mm} mm dans la vésicule."],
        ),
        "kidneys": (
            ["Les reins sont normaux. Pas d'hydronéphrose."],
            ["Il existe une hydronéphrose {side}."],
        ),
        "ascites": (
            ["Pas d'épanchement péritonéal.", "Absence d'épanchement péritonéal."],
            ["Petit épanchement péritonéal."],
        ),
        "sides": ["gauche", "droite"],
        "impressions": ["Voir ci-dessus."],
    },
    "zh": {
        "frame": "检查所见：{}\n诊断意见：{}",
        "liver": (["肝脏大小正常，实质回声均匀。", "肝脏未见异常。"], ["肝脏增大，实质回声不均匀。"]),
        "gallbladder": (["胆囊大小正常，未见结石。"], ["胆囊内见结石，直径约{mm}mm。"]),
        "spleen": (["脾脏不大。", "脾脏大小正常。"], ["脾脏增大。"]),
        "kidneys": (["双肾形态正常，未见囊肿。"], ["{side}肾可见囊肿。"]),
        "ascites": (["腹腔未见积液。"], ["腹腔见少量积液。"]),
        "sides": ["左", "右"],
        "impressions": ["请结合临床。"],
    },
}


def abdomen(count, language="en", seed=0):
    """Rows with `id`, `report`, and 1 or 0 for each thing that the report affirms or not."""
    draw, wording = random.Random(seed), WORDINGS[language]
    rows = []
    for number in range(count):
        truth = {
            name: int(draw.random() < 0.3) for name, choices in wording.items() if isinstance(choices, tuple)
        }
        sentences = [
            draw.choice(wording[name][present]).format(
                mm=draw.randint(5, 40), side=draw.choice(wording["sides"])
            )
            for name, present in truth.items()
        ]
        findings = (" " * (language != "zh")).join(filter(None, sentences))
        report = wording["frame"].format(findings, draw.choice(wording["impressions"]))
        rows.append({"id": f"{number:04}", "report": report, **truth})
    return rows
