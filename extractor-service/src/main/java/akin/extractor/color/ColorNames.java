package akin.extractor.color;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Maps;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Properties;
import java.util.regex.Pattern;

/**
 * Reads colours as people write them, in any letter case: a CSS name such as "teal" or "sky blue",
 * "#rrggbb" or "#rgb". Any of these may follow "dark", "light" or "pale".
 */
public final class ColorNames {
  private static final Map<String, String> CSS = load();
  private static final CharMatcher GAPS = CharMatcher.whitespace().or(CharMatcher.anyOf("-_"));
  private static final Pattern HEX = Pattern.compile("#([0-9a-f]{3}){1,2}");

  /** A word that mixes a colour with some of another. */
  private record Shade(String word, int other, double share) {}

  private static final Shade[] SHADES = {
    new Shade("dark", 0, 0.45), new Shade("light", 255, 0.5), new Shade("pale", 255, 0.65)
  };

  private ColorNames() {}

  /** Returns a colour as 0xRRGGBB, or fails with INVALID_ARGUMENT. */
  public static int rgb(String text) {
    return find(text)
        .orElseThrow(
            () ->
                invalid(
                    "unknown colour %s; use a CSS name such as teal or dark blue, or #rrggbb",
                    Errors.quote(text.strip())));
  }

  /** Returns a colour as 0xRRGGBB, if the text is one. */
  public static OptionalInt find(String text) {
    String name = GAPS.removeFrom(Ascii.toLowerCase(text));
    OptionalInt plain = plain(name);
    for (Shade shade : SHADES) {
      if (plain.isEmpty() && name.startsWith(shade.word())) {
        return plain(name.substring(shade.word().length())).stream()
            .map(rgb -> mix(rgb, shade))
            .findAny();
      }
    }
    return plain;
  }

  private static OptionalInt plain(String name) {
    String digits = HEX.matcher(name).matches() ? name.substring(1) : CSS.get(name);
    if (digits == null) {
      return OptionalInt.empty();
    }
    return OptionalInt.of(
        HexFormat.fromHexDigits(digits.length() == 3 ? digits.replaceAll("\\w", "$0$0") : digits));
  }

  private static int mix(int rgb, Shade shade) {
    int mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      int channel = rgb >> shift & 0xff;
      mixed |= (int) Math.round(channel + shade.share() * (shade.other() - channel)) << shift;
    }
    return mixed;
  }

  private static Map<String, String> load() {
    try (InputStream in =
        Resources.getResource(ColorNames.class, "names.properties").openStream()) {
      Properties names = new Properties();
      names.load(in);
      return Maps.fromProperties(names);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
