package akin.cli.output;

import static java.util.Objects.requireNonNull;

import akin.common.Errors;
import com.google.common.base.Ascii;
import io.grpc.StatusException;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Words for people. */
public final class Text {
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private Text() {}

  /** Spells out control characters, so that an id cannot pose as a line or command a terminal. */
  public static String printable(String text) {
    return CONTROL
        .matcher(text)
        .replaceAll(match -> "\\\\x%02x".formatted((int) match.group().charAt(0)));
  }

  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** Rounds a distance to the digits that people read. */
  public static String digits(double number) {
    return String.format(Locale.ROOT, "%.6g", number);
  }

  /** Returns the last word of a constant such as FEATURE_KIND_BITS, in lower case. */
  public static String label(Enum<?> constant) {
    return Ascii.toLowerCase(constant.name().substring(constant.name().lastIndexOf('_') + 1));
  }

  /** Says what went wrong in one line. */
  public static String describe(Throwable failure) {
    return switch (failure) {
      case StatusException e -> Errors.describe(e.getStatus());
      case StatusRuntimeException e -> Errors.describe(e.getStatus());
      case UncheckedIOException e -> describe(requireNonNull(e.getCause()));
      case NoSuchFileException e -> e.getFile() + " does not exist";
      case AccessDeniedException e -> "permission is denied for " + e.getFile();
      case FileAlreadyExistsException e -> e.getFile() + " is a file, not a folder";
      case CharacterCodingException _ -> "the file is not UTF-8 text; save it as UTF-8";
      case IOException _, IllegalArgumentException _ -> String.valueOf(failure.getMessage());
      default -> failure.toString();
    };
  }
}
