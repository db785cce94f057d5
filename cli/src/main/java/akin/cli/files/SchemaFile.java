package akin.cli.files;

import static com.google.common.base.Preconditions.checkArgument;

import akin.v1.CollectionSchema;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.util.JsonFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A {@code CollectionSchema} in Protobuf's JSON form. */
public final class SchemaFile {
  private SchemaFile() {}

  public static CollectionSchema read(Path file) throws IOException {
    checkArgument(!Files.isDirectory(file), "%s is a folder, not a schema file", file);
    CollectionSchema.Builder schema = CollectionSchema.newBuilder();
    try {
      JsonFormat.parser().merge(Files.readString(file), schema);
    } catch (InvalidProtocolBufferException e) {
      throw new IOException(file + " is no schema: " + FileProblems.ofProtoJson(e), e);
    }
    return schema.build();
  }
}
