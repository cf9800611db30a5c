"""Hugging Face encoders and their tokenizers, loaded as data only."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch

from event_toolkit.errors import InputError

_SPECIAL_TOKENS_ONLY = 2  # a tokenizer with fewer other tokens than this was made without its vocabulary file


def pretrained_encoder(name: str, layers: int | None = None) -> tuple[Any, str]:
    """An encoder by its name or folder, cut to its lowest `layers`, and its tokenizer as JSON."""
    from transformers import AutoConfig, AutoModel, AutoTokenizer

    with _quiet():
        config = AutoConfig.from_pretrained(name, trust_remote_code=False)
        if layers is not None:
            if not 0 < layers <= config.num_hidden_layers:
                raise InputError(f"{name} has {config.num_hidden_layers} layers, so it cannot keep {layers}.")
            config = AutoConfig.for_model(**_first_layers(config.to_dict(), layers))
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        if len(tokenizer) - len(tokenizer.all_special_ids) < _SPECIAL_TOKENS_ONLY:
            raise InputError(
                f"The tokenizer of {name} loads as {type(tokenizer).__name__} with only {len(tokenizer)} tokens, so "
                'all text would be unknown. If it has a vocab.txt, put "tokenizer_class": "BertTokenizer" in its '
                "tokenizer_config.json."
            )
        model = AutoModel.from_pretrained(name, config=config, dtype=torch.float32, trust_remote_code=False)
    # RoBERTa counts its positions from 2.
    limit = min(tokenizer.model_max_length, getattr(config, "max_position_embeddings", 514) - 2)
    tokenizer.backend_tokenizer.enable_truncation(limit, stride=limit // 4)
    tokenizer.backend_tokenizer.no_padding()
    stored = json.dumps(json.loads(tokenizer.backend_tokenizer.to_str()))  # ASCII, and on one line
    # Chinese BERT has no capitals, though its tokenizer keeps them.
    has_capitals = tokenizer.unk_token_id not in tokenizer("A", add_special_tokens=False)["input_ids"]
    return model.train(), stored if has_capitals else lowercasing(stored)


def untrained_encoder(config_json: str) -> Any:
    """An encoder of the shape that a stored config gives."""
    from transformers import AutoConfig, AutoModel

    stored = json.loads(config_json)
    # An archive is data: these keys could name a kernel to download and run.
    settings = {key: value for key, value in stored.items() if not (key.startswith("_") or "implementation" in key)}
    config = AutoConfig.for_model(**_first_layers(settings, settings.get("num_hidden_layers")))
    return AutoModel.from_config(config, dtype=torch.float32, trust_remote_code=False)


def stored_config(encoder: Any) -> str:
    """The encoder's config as JSON, without the folder that it came from."""
    config = json.loads(encoder.config.to_json_string(use_diff=False))
    return json.dumps({key: value for key, value in config.items() if not key.startswith("_")})


def lowercasing(tokenizer_json: str) -> str:
    """The tokenizer with a first step that lowers the case."""
    tokenizer = json.loads(tokenizer_json)
    steps = [{"type": "Lowercase"}, *filter(None, [tokenizer["normalizer"]])]
    return json.dumps(tokenizer | {"normalizer": {"type": "Sequence", "normalizers": steps}})


def _first_layers(config: dict[str, Any], layers: int | None) -> dict[str, Any]:
    """Some configs describe each layer in a list, which must be as long as the encoder."""
    if layers is None:
        return config
    lists = {key: value[:layers] for key, value in config.items() if key.endswith("layer_types") and value}
    return config | lists | {"num_hidden_layers": layers}


@contextmanager
def _quiet() -> Iterator[None]:
    """transformers lists each weight that we leave out."""
    from transformers.utils import logging

    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()
