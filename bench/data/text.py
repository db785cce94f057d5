"""The glosses of Princeton's WordNet, embedded by sentence-transformers' all-MiniLM-L6-v2."""

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from data import debian
from data.split import Split, Vectors, draw

MODEL = "Xenova/all-MiniLM-L6-v2"
TOKENS_PER_RUN = 1024


def build() -> Split:
    glosses = {
        line.partition(" | ")[2].strip()
        for file in debian.files("wordnet-base")
        if file.stem == "data"
        for line in file.read_text().splitlines()
        if " | " in line
    }
    return draw(embed(sorted(glosses)), 100_000)


def embed(texts: list[str]) -> Vectors:
    """Returns a unit vector for each distinct run of tokens. Equal lengths need no padding."""
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")).compile()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)
    runs = sorted({tuple(tokenizer.encode(text, padding=None).ids) for text in texts})
    means = []
    for length in sorted(set(map(len, runs))):
        alike = np.array([run for run in runs if len(run) == length])
        for tokens in np.array_split(alike, 1 + alike.size // TOKENS_PER_RUN):
            inputs = {
                "input_ids": tokens,
                "attention_mask": np.ones_like(tokens),
                "token_type_ids": np.zeros_like(tokens),
            }
            means.append(model.run(None, inputs)[0].mean(axis=1))
    vectors = np.vstack(means)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)
