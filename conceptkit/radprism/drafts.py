"""Draft reports, assembled from retrieved descriptions."""

import pandas as pd


def draft_reports(predictions: pd.DataFrame) -> pd.DataFrame:
    """Per image, a `draft` of each concept's best description, findings first.

    A description that contradicts the decision is left out, and its concept is named under `to_review`.
    """
    parts: dict[tuple[str, str], tuple[list[str], list[str]]] = {
        key: ([], []) for key in zip(predictions["id"], predictions["image"], strict=True)
    }
    trained = predictions[predictions["note"] == ""]
    for row in trained.sort_values("present", ascending=False, kind="stable").itertuples():
        sentences, to_review = parts[row.id, row.image]
        if row.consistency == "inconsistent":
            to_review.append(row.concept)
        else:
            sentences.append(f"{row.description_1[:1].upper()}{row.description_1[1:]}.")
    drafts = [
        (*key, " ".join(dict.fromkeys(text)), " ".join(review)) for key, (text, review) in parts.items()
    ]
    return pd.DataFrame(drafts, columns=["id", "image", "draft", "to_review"])
