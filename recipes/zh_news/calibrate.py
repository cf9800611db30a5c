"""Rescale a model's trigger scores so that they say how often a trigger is right (Platt scaling).

python calibrate.py ARCHIVE DEV NEW_ARCHIVE
"""

import sys
from pathlib import Path

import torch
from allennlp.models.archival import archive_model, extracted_archive

import event_toolkit

_LOW_THRESHOLD = '{"model.head.threshold": 0.2}'  # so that the fit covers both sides of the real one


def fit(archive: str, dev: str) -> tuple[float, float]:
    """The slope and the intercept of a logistic regression from a trigger's logit to whether it is right."""
    gold = list(event_toolkit.read(dev))
    predicted = event_toolkit.load(archive, overrides=_LOW_THRESHOLD).pipe(gold)
    outcomes = [
        (score, key in {event.key for event in document.events})
        for document, own in zip(gold, predicted, strict=True)
        for key, score in {event.key: event.score for event in own.events}.items()
    ]
    scores, is_right = torch.tensor(outcomes).unbind(1)
    line = torch.tensor([1.0, 0.0], requires_grad=True)
    optimizer = torch.optim.LBFGS([line], line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        error = torch.nn.functional.binary_cross_entropy_with_logits(line[0] * scores.logit(1e-4) + line[1], is_right)
        error.backward()
        return error

    optimizer.step(loss)
    return line[0].item(), line[1].item()


def main() -> None:
    archive, dev, new_archive = sys.argv[1:]
    slope, intercept = fit(archive, dev)
    with extracted_archive(archive) as folder:
        weights = torch.load(path := Path(folder, "weights.th"), weights_only=True)
        for name in ("parts.output.weight", "parts.output.bias", "widths"):  # a span's logit is linear in these
            weights[f"head.scorer.{name}"] *= slope
        weights["head.scorer.widths"] += intercept
        torch.save(weights, path)
        archive_model(folder, path.name, Path(new_archive).resolve())
    print(f"Wrote {new_archive}, with a slope of {slope:.2f} and an intercept of {intercept:.2f}.")


if __name__ == "__main__":
    main()
