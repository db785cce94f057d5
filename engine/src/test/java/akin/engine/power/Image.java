package akin.engine.power;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A file or a folder, as a value. */
sealed interface Image {
  void writeTo(Path path) throws IOException;

  record File(ByteBuffer bytes) implements Image {
    @Override
    @SuppressWarnings("ByteBufferBackingArray") // Each wraps a whole array.
    public void writeTo(Path path) throws IOException {
      Files.write(path, bytes.array());
    }

    @Override
    public String toString() {
      return bytes.capacity() + " bytes";
    }
  }

  record Folder(Map<String, Image> entries) implements Image {
    @Override
    public void writeTo(Path path) throws IOException {
      Files.createDirectories(path);
      for (Map.Entry<String, Image> entry : entries.entrySet()) {
        entry.getValue().writeTo(path.resolve(entry.getKey()));
      }
    }

    @Override
    public String toString() {
      return entries.toString();
    }
  }
}
