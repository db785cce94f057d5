"""Writes messages of Akin's API for `akin.bench.Messages`, from dictionaries of their fields."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from google.protobuf import descriptor_pb2, message_factory, proto
from grpc_tools import protoc

from cache import ROOT

SOURCES = ROOT / "proto/src/main/proto"

Fields = dict[str, Any]


@cache
def classes() -> dict[str, Any]:
    """Generated modules would not do, since their package would be a second `akin`."""
    with NamedTemporaryFile() as out:
        files = map(str, SOURCES.glob("akin/v1/*.proto"))
        if protoc.main(["protoc", f"-I{SOURCES}", f"--descriptor_set_out={out.name}", *files]):
            raise RuntimeError("protoc failed")
        described = descriptor_pb2.FileDescriptorSet.FromString(Path(out.name).read_bytes())
    return dict(message_factory.GetMessages(described.file))


def write(file: Path, kind: str, messages: Iterable[Fields]) -> None:
    message = classes()[f"akin.v1.{kind}"]
    with file.open("wb") as out:
        for fields in messages:
            proto.serialize_length_prefixed(message(**fields), out)


def vector(values: Any) -> Fields:
    return {"vector": {"values": values.tolist()}}
