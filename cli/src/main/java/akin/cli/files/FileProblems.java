package akin.cli.files;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.gson.stream.MalformedJsonException;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipException;

/** Turns the failures of decoders and parsers into words about a file. */
final class FileProblems {
  private static final Pattern POSITION = Pattern.compile(" at line \\d+ column \\d+");

  private FileProblems() {}

  /** Returns a failure that names the file. */
  static IOException in(Path file, Exception failure) {
    Throwable cause =
        failure instanceof UncheckedIOException ? requireNonNull(failure.getCause()) : failure;
    if (cause instanceof FileSystemException named) {
      return named;
    }
    String problem =
        switch (cause) {
          case CharacterCodingException _ -> "it is not UTF-8 text; save it as UTF-8";
          case ZipException _ -> "it is not gzipped as its name says, or it is damaged";
          case EOFException _ -> "it is empty or cut short";
          case MalformedJsonException e -> {
            Matcher position = POSITION.matcher(String.valueOf(e.getMessage()));
            yield "it is not valid JSON" + (position.find() ? position.group() : "");
          }
          default -> String.valueOf(cause.getMessage());
        };
    return new IOException(
        problem.startsWith(file + " ") ? problem : file + ": " + problem, failure);
  }

  /** Says why Protobuf's parser refused some JSON. */
  static String ofProtoJson(Exception failure) {
    Throwable cause = Throwables.getRootCause(failure);
    return cause instanceof NumberFormatException
        ? "it has something else where a finite number should be"
        : String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
  }
}
