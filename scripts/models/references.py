"""Exports the models that the tests use into a folder, each with what PyTorch makes of samples."""

import json
import string
import sys
import tempfile
from pathlib import Path

import numpy as np
import torch
import transformers
from PIL import Image

from export import export, pixels

TEXTS = ["A red kite over the harbour.", "two dogs", "Crème brûlée, 東京 and 42 more"]


def picture() -> Image.Image:
    """Returns soft patches of colour under fine grain, which shows any fault in resizing."""
    random = np.random.default_rng(5)
    patches = Image.fromarray(random.integers(0, 216, (5, 7, 3), np.uint8)).resize((450, 301))
    return Image.fromarray(np.array(patches) + random.integers(0, 40, (301, 450, 3), np.uint8))


def tiny_clip(folder: str) -> None:
    """Makes an untrained CLIP, whose tokens are letters."""
    letters = [letter + end for letter in string.ascii_lowercase for end in ("", "</w>")]
    vocabulary = [*letters, "<|startoftext|>", "<|endoftext|>"]
    transformers.CLIPTokenizer(
        vocab={token: i for i, token in enumerate(vocabulary)}, merges=[], model_max_length=77
    ).save_pretrained(folder)
    transformers.CLIPImageProcessorPil().save_pretrained(folder)
    size = {
        "hidden_size": 32,
        "intermediate_size": 64,
        "num_attention_heads": 2,
        "num_hidden_layers": 2,
    }
    ends = {"bos_token_id": len(letters), "eos_token_id": len(letters) + 1}
    torch.manual_seed(5)
    config = transformers.CLIPConfig(
        text_config=size | ends | {"vocab_size": len(vocabulary)},
        vision_config=size,
        projection_dim=24,
    )
    transformers.CLIPModel(config).save_pretrained(folder)


def reference(name: str) -> dict[str, object]:
    """Returns the embeddings of the picture and of the texts, as far as the model reads them."""
    model = transformers.AutoModel.from_pretrained(name).requires_grad_(False)
    if model.main_input_name == "pixel_values":
        output = model(**pixels(name, picture()))
        if model.config.model_type == "resnet":
            return {"picture": output.pooler_output.flatten().tolist(), "texts": {}}
        tokens = output.last_hidden_state[0]
        first, rest = tokens[0], tokens[1:].mean(0)
        return {"picture": (first / first.norm() + rest / rest.norm()).tolist(), "texts": {}}
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    texts = tokenizer(TEXTS, padding=True, return_tensors="pt")
    if model.config.model_type == "clip":
        both = model(**texts, **pixels(name, picture()))
        return {
            "picture": both.image_embeds[0].tolist(),
            "texts": dict(zip(TEXTS, both.text_embeds.tolist(), strict=True)),
        }
    sums = (model(**texts).last_hidden_state * texts["attention_mask"][..., None]).sum(1)
    return {"texts": dict(zip(TEXTS, sums.tolist(), strict=True))}


def prepare(name: str, folder: Path) -> None:
    if not folder.exists():
        export(name, folder)
    picture().save(folder / "reference.png")
    (folder / "reference.json").write_text(json.dumps(reference(name)))


if __name__ == "__main__":
    models = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as source:
        tiny_clip(source)
        prepare(source, models / "tiny-clip")
    for name in (
        "facebook/dinov2-small",
        "microsoft/resnet-50",
        "sentence-transformers/all-MiniLM-L6-v2",
    ):
        prepare(name, models / name)
