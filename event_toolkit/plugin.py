"""Importing this module registers our parts with AllenNLP, which finds it through an entry point."""

from allennlp.common.util import import_module_and_submodules

import event_toolkit.inference.evaluator
import event_toolkit.inference.predictor  # noqa: F401

for package in ("data", "modules", "models", "training"):
    import_module_and_submodules(f"event_toolkit.{package}")
