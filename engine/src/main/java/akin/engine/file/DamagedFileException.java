package akin.engine.file;

import java.io.IOException;
import java.nio.file.Path;

/** A file is missing, or is not what was written. */
public final class DamagedFileException extends IOException {
  public DamagedFileException(Path file, String problem) {
    super(file + " is damaged: " + problem);
  }
}
