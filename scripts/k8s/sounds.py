"""Media that only FFmpeg decodes."""

import array
import json
import math
import wave

from cluster import Cluster


def add_and_find(cluster: Cluster, *pitches: int) -> None:
    paths = [f"/files/{pitch}.wav" for pitch in pitches]
    for pitch in pitches:
        tone = (round(9000 * math.sin(math.tau * pitch * i / 8000)) for i in range(8000))
        with wave.open(str(cluster.folder / f"work/{pitch}.wav"), "wb") as file:
            file.setparams((1, 2, 8000, 0, "NONE", ""))
            file.writeframes(array.array("h", tone))
    cluster.akin("add", "tones", "--preset=audio", *paths)
    answer = json.loads(cluster.akin("search", "tones", paths[1], "-k=1", "--json"))
    assert [hit["id"] for hit in answer["hits"]] == paths[1:2]
