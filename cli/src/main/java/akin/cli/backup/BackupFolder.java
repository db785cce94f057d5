package akin.cli.backup;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.regex.Pattern;

/** Names the backups in a folder by their times, so that the newest sorts last. */
public final class BackupFolder {
  private static final DateTimeFormatter NAME =
      DateTimeFormatter.ofPattern("'akin-'uuuuMMdd'T'HHmmss.SSS'Z.backup'")
          .withZone(ZoneOffset.UTC);
  private static final Pattern NAMED = Pattern.compile("akin-\\d{8}T\\d{6}\\.\\d{3}Z\\.backup");

  private BackupFolder() {}

  public static Path next(Path folder) {
    return folder.resolve(NAME.format(Instant.now()));
  }

  public static Path newest(Path folder) throws IOException {
    return MoreFiles.listFiles(folder).stream()
        .filter(file -> NAMED.matcher(String.valueOf(file.getFileName())).matches())
        .max(Comparator.naturalOrder())
        .orElseThrow(
            () -> new IOException(folder + " holds no akin-TIME.backup; name the backup's file"));
  }
}
