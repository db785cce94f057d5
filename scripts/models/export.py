"""Exports a model of the transformers library to ONNX. scripts/export-model runs it."""

import logging
import shutil
import sys
import tempfile
import warnings
from pathlib import Path

import torch
import transformers
from PIL import Image
from transformers.models.auto.image_processing_auto import AutoImageProcessor
from transformers.utils import cached_file

PREPROCESSOR = "preprocessor_config.json"

# What Akin reads besides the networks and the tokenizer. Most models have only some.
SETTINGS = [
    PREPROCESSOR,
    "1_Pooling/config.json",
    "config_sentence_transformers.json",
    "modules.json",
    "sentence_bert_config.json",
]


# The libraries warn of much that is meant here, such as leaving out a classifier's last layer.
warnings.simplefilter("ignore")
logging.disable(logging.WARNING)
transformers.logging.disable_progress_bar()


class Output(torch.nn.Module):
    """A model with only one of its outputs."""

    def __init__(self, model: torch.nn.Module, inputs: list[str], output: str) -> None:
        super().__init__()
        self.model, self.inputs, self.output = model, inputs, output

    def forward(self, *tensors: torch.Tensor) -> torch.Tensor:
        return self.model(**dict(zip(self.inputs, tensors, strict=True)))[self.output]


def write(model: torch.nn.Module, inputs: dict[str, torch.Tensor], output: str, to: Path) -> None:
    """Akin runs one picture or text at a time, so only the length of a text varies."""
    length = {1: torch.export.Dim.DYNAMIC}
    torch.onnx.export(
        Output(model, list(inputs), output).eval(),
        tuple(inputs.values()),
        to,
        input_names=list(inputs),
        output_names=[output],
        dynamic_shapes=None if "pixel_values" in inputs else (tuple(length for _ in inputs),),
        external_data=False,
        verbose=False,
    )


def pixels(name: str, picture: Image.Image) -> dict[str, torch.Tensor]:
    """The backend "pil" needs no torchvision, and resizes as Akin does."""
    processor = AutoImageProcessor.from_pretrained(name, backend="pil")
    return {"pixel_values": processor(picture, return_tensors="pt")["pixel_values"]}


def tokens(name: str, folder: Path) -> dict[str, torch.Tensor]:
    """Writes the tokenizer, and returns what it makes of some words."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    tokenizer.save_pretrained(folder)
    encoded = tokenizer("a few words to trace", return_tensors="pt")
    return {key: encoded[key] for key in ("input_ids", "attention_mask")}


def fill(name: str, folder: Path) -> None:
    config = transformers.AutoConfig.from_pretrained(name)
    config.save_pretrained(folder)
    onnx = folder / "onnx"
    onnx.mkdir()
    for setting in SETTINGS:
        if found := cached_file(name, setting, _raise_exceptions_for_missing_entries=False):
            (folder / setting).parent.mkdir(exist_ok=True)
            shutil.copyfile(found, folder / setting)
    options = {"dtype": torch.float32, "attn_implementation": "eager"}
    blank = Image.new("RGB", (256, 256))
    if config.model_type == "clip":
        text = transformers.CLIPTextModelWithProjection.from_pretrained(
            name, projection_dim=config.projection_dim, **options
        )
        vision = transformers.CLIPVisionModelWithProjection.from_pretrained(
            name, projection_dim=config.projection_dim, **options
        )
        write(text, tokens(name, folder), "text_embeds", onnx / "text_model.onnx")
        write(vision, pixels(name, blank), "image_embeds", onnx / "vision_model.onnx")
    else:
        model = transformers.AutoModel.from_pretrained(name, **options)
        inputs = pixels(name, blank) if (folder / PREPROCESSOR).exists() else tokens(name, folder)
        write(model, inputs, "last_hidden_state", onnx / "model.onnx")


def export(name: str, folder: Path) -> None:
    """Makes the folder at once and never replaces one, since collections depend on its files."""
    if folder.exists():
        raise FileExistsError(f"{folder} exists; collections may need it as it is")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial", dir=folder.parent) as scratch:
        partial = Path(scratch) / "model"
        fill(name, partial)
        partial.rename(folder)
    print(f"Exported {name} to {folder}")


if __name__ == "__main__":
    try:
        export(sys.argv[1], Path(sys.argv[2]))
    except (OSError, ValueError) as error:
        sys.exit(f"akin: cannot export {sys.argv[1]}: {error}")
