"""Fashion-MNIST, by Xiao, Rasul and Vollgraf of Zalando Research."""

import gzip

import numpy as np

from data import debian
from data.split import WARM_UP, Split


def build() -> Split:
    tests, base = (
        np.frombuffer(gzip.decompress(file.read_bytes()), np.uint8, offset=16).reshape(-1, 28 * 28)
        for file in debian.files("dataset-fashion-mnist")
        if file.name in ("t10k-images-idx3-ubyte.gz", "train-images-idx3-ubyte.gz")
    )
    return Split(base, tests[:-WARM_UP], tests[-WARM_UP:])
