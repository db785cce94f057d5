package akin.cli.folder;

import static java.util.Objects.requireNonNull;

import akin.cli.files.MediaFiles;
import akin.v1.AttributeValue;
import akin.v1.Item;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The attributes that an item gets from its file's place and state. */
final class FileFacts {
  static final String FOLDER = "folder";
  static final String VOLUME = "volume";
  private static final String SIZE = "size";
  private static final String MODIFIED = "modified";

  /** A fixed number of digits makes the order of the texts that of the times. */
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder().appendInstant(9).toFormatter(Locale.ROOT);

  private FileFacts() {}

  static Map<String, AttributeValue> of(Path file) throws IOException {
    BasicFileAttributes state = Files.readAttributes(file, BasicFileAttributes.class);
    Path folder = requireNonNull(file.getParent());
    return Map.of(
        "name",
        text(String.valueOf(file.getFileName())),
        FOLDER,
        text(MediaFiles.id(folder)),
        VOLUME,
        text(MediaFiles.id(mountPoint(folder))),
        SIZE,
        AttributeValue.newBuilder().setInteger(state.size()).build(),
        MODIFIED,
        text(TIME.format(state.lastModifiedTime().toInstant())));
  }

  /** Returns the highest folder that is on the same file system. */
  static Path mountPoint(Path folder) throws IOException {
    Object device = Files.getAttribute(folder, "unix:dev");
    Path top = folder;
    for (Path above;
        (above = top.getParent()) != null
            && Files.getAttribute(above, "unix:dev").equals(device); ) {
      top = above;
    }
    return top;
  }

  static long size(Map<String, AttributeValue> facts) {
    return facts.getOrDefault(SIZE, AttributeValue.getDefaultInstance()).getInteger();
  }

  static String text(Item item, String name) {
    return item.getAttributesOrDefault(name, AttributeValue.getDefaultInstance()).getText();
  }

  /** Tells whether a file has the size and time that it had when an item was made of it. */
  static boolean isUntouched(Item item, Map<String, AttributeValue> facts) {
    return size(item.getAttributesMap()) == size(facts)
        && Objects.equals(item.getAttributesMap().get(MODIFIED), facts.get(MODIFIED));
  }

  static boolean isOnSameVolume(Item item, Map<String, AttributeValue> facts) {
    return Objects.equals(item.getAttributesMap().get(VOLUME), facts.get(VOLUME));
  }

  private static AttributeValue text(String text) {
    return AttributeValue.newBuilder().setText(text).build();
  }
}
