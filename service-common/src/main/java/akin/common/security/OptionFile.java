package akin.common.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A small text file that an option names. Its errors never quote what it holds. */
public record OptionFile(String option, Path path) {
  private static final int MAX_BYTES = 4 << 20;

  public String read() throws IOException {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(path)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    } catch (IOException _) {
      // What is no file's name may be the secret itself, given in its place.
      throw Files.exists(path)
          ? problem("it is not a file that this user may read")
          : new IOException("the file that " + option + " names does not exist");
    }
    if (bytes.length > MAX_BYTES) {
      throw problem("it is larger than 4 MiB");
    }
    String text = new String(bytes, UTF_8);
    if (text.contains("\0")) {
      throw problem("it is not UTF-8 text; save it as UTF-8");
    }
    return CharMatcher.is('\ufeff').removeFrom(text);
  }

  IOException problem(String what) {
    return new IOException(this + ": " + what);
  }

  @Override
  public String toString() {
    return option + " " + path;
  }
}
