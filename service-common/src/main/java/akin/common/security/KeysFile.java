package akin.common.security;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import com.google.common.hash.HashCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The keys that a router accepts, a line for each: {@code ROLE NAME sha256:HASH}. */
public final class KeysFile {
  private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();
  private static final Pattern NAME = Pattern.compile("(?U)[\\w.@-]{1,128}");
  private static final String NAME_RULE =
      "a name has up to 128 letters, digits, \"_\", \"-\", \".\" and \"@\"";
  private static final String ALGORITHM = "sha256:";
  private static final Pattern HASH = Pattern.compile("(?i)" + ALGORITHM + "\\p{XDigit}{64}");

  /** Whose key it is, and what it may do. */
  record Holder(Role role, String name) {}

  private KeysFile() {}

  /** Returns the line that admits a key. */
  public static String line(Role role, String name, ApiKey key) {
    checkArgument(NAME.matcher(name).matches(), NAME_RULE);
    return role + " " + name + " " + ALGORITHM + key.hash();
  }

  /** Adds a line to a sound file, or to a new one. */
  public static void append(OptionFile file, String line) throws IOException {
    String gap = "";
    if (Files.exists(file.path())) {
      read(file);
      String text = file.read();
      gap = text.isEmpty() || text.endsWith("\n") ? "" : "\n";
    }
    Files.writeString(
        file.path(), gap + line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  /** Returns the holders by the hashes of their keys. One bad line fails the whole file. */
  static Map<HashCode, Holder> read(OptionFile file) throws IOException {
    Map<HashCode, Holder> holders = new HashMap<>();
    int number = 0;
    for (String line : file.read().lines().toList()) {
      number++;
      List<String> words = WORDS.splitToList(line.split("#", 2)[0]);
      try {
        if (!words.isEmpty()) {
          add(words, holders);
        }
      } catch (IllegalArgumentException e) {
        throw file.problem("line " + number + ": " + e.getMessage());
      }
    }
    return holders;
  }

  private static void add(List<String> words, Map<HashCode, Holder> holders) {
    checkArgument(words.size() == 3, "expected ROLE NAME sha256:HASH, as \"akin key\" makes it");
    Role role = Enums.getIfPresent(Role.class, Ascii.toUpperCase(words.get(0))).orNull();
    if (role == null) {
      throw new IllegalArgumentException("the role must be read, write or admin");
    }
    checkArgument(NAME.matcher(words.get(1)).matches(), NAME_RULE);
    checkArgument(
        HASH.matcher(words.get(2)).matches(),
        "the last word must be sha256: and 64 hexadecimal digits, never the key itself");
    HashCode hash =
        HashCode.fromString(Ascii.toLowerCase(words.get(2).substring(ALGORITHM.length())));
    checkArgument(
        holders.put(hash, new Holder(role, words.get(1))) == null,
        "an earlier line has the same key; remove one of them");
  }
}
