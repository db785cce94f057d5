package akin.bench;

import akin.v1.Collection;
import akin.v1.Item;
import com.google.protobuf.Parser;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads the files of length-delimited messages that {@code bench/distances/protos.py} writes. */
final class Messages {
  private Messages() {}

  static Collection collection(Path folder) throws IOException {
    return read(folder.resolve("collection"), Collection.parser()).getFirst();
  }

  static List<Item> items(Path folder) throws IOException {
    return read(folder.resolve("items"), Item.parser());
  }

  static <M> List<M> read(Path file, Parser<M> parser) throws IOException {
    List<M> messages = new ArrayList<>();
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      for (M message; (message = parser.parseDelimitedFrom(in)) != null; ) {
        messages.add(message);
      }
    }
    return messages;
  }
}
