"""The photos and videos in Debian's wallpaper packages and OpenCV's documentation."""

import gzip
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from tempfile import NamedTemporaryFile

import cv2
import numpy as np
from numpy.typing import NDArray

from data import debian

PACKAGES = (
    "lomiri-wallpapers-16.04",
    "lomiri-wallpapers-20.04",
    "mate-backgrounds",
    "opencv-doc",
    "plasma-workspace-wallpapers",
    "ukui-wallpapers",
)
VIDEOS = ("Megamind.avi", "tree.avi", "vtest.avi", "box.mp4.gz", "cup.mp4.gz")

Picture = NDArray[np.uint8]


def photos() -> list[Picture]:
    return list(photos_by_file().values())


def photos_by_file() -> dict[Path, Picture]:
    """Returns each JPEG picture once, in its largest size, in grey."""
    files = [file for file in debian.files(*PACKAGES) if file.suffix == ".jpg"]
    pictures = {file: cv2.imread(str(file), cv2.IMREAD_GRAYSCALE) for file in files}
    kept: dict[Path, Picture] = {}
    outlines = np.empty((0, 256))
    for file in sorted(files, key=lambda file: -pictures[file].size):
        outline = outline_of(pictures[file])
        if subject(file) not in map(subject, kept) and not (outlines @ outline > 0.97).any():
            kept[file] = pictures[file]
            outlines = np.vstack([outlines, outline])
    return kept


def subject(file: Path) -> Path:
    """A Plasma wallpaper is a folder of one picture's crops and previews."""
    return next((folder for folder in file.parents if folder.name == "contents"), file)


def outline_of(picture: Picture) -> NDArray[np.float64]:
    """A unit vector that hardly changes when the picture is resized."""
    small = cv2.resize(picture, (16, 16), interpolation=cv2.INTER_AREA).ravel().astype(np.float64)
    small -= small.mean()
    return np.asarray(small / max(np.linalg.norm(small), 1))


def frames(first: int, step: int) -> Iterator[Picture]:
    """Yields every step-th frame of each video, from the given one, in grey."""
    for file in debian.files("opencv-doc"):
        if file.name in VIDEOS:
            with NamedTemporaryFile() as copy:
                content = file.read_bytes()
                Path(copy.name).write_bytes(
                    gzip.decompress(content) if file.suffix == ".gz" else content
                )
                video = cv2.VideoCapture(copy.name)
                for number in count():
                    found, frame = video.read()
                    if not found:
                        break
                    if number % step == first:
                        yield cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
