package akin.extractor.text;

import static akin.common.Errors.invalid;

import akin.v1.Cue;
import akin.v1.Locator;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Brings text into one form, and cuts it into passages. */
public final class Prose {
  private static final int CUE_LENGTH = 10_000;
  private static final int SHORTEST = 300;
  private static final int LONGEST = 800;

  /** Where to end a passage, best first: after a paragraph, a sentence, a line or a word. */
  private static final List<Pattern> BREAKS =
      List.of(
          Pattern.compile("\n[ \t]*\n"),
          Pattern.compile("[.!?]\\s|[。！？।]"),
          Pattern.compile("\n"),
          Pattern.compile("\\s"));

  /** Normalising takes quadratic time in a run of accents. No script needs more than 30. */
  private static final Pattern PILE_OF_MARKS = Pattern.compile("([\\p{M}ﾞﾟ]{30})[\\p{M}ﾞﾟ]+");

  private Prose() {}

  /** Returns the words of a cue, in the form that passages have. */
  public static String of(Cue cue) {
    if (cue.getWords().length() > CUE_LENGTH) {
      throw invalid(
          "the words are over the limit of %d characters; search by a file instead", CUE_LENGTH);
    }
    String words = clean(cue.getWords()).strip();
    if (words.isEmpty()) {
      throw invalid("the cue has no words");
    }
    return words;
  }

  /** Returns text in NFC, with a line feed at the end of each line. */
  static String clean(String text) {
    return Normalizer.normalize(
        PILE_OF_MARKS.matcher(text.replace("\r\n", "\n").replace('\r', '\n')).replaceAll("$1"),
        Normalizer.Form.NFC);
  }

  /** Cuts clean text. Each passage gets its place from the number of code points before it. */
  static List<Passage> cut(String text, IntFunction<Locator> place) {
    List<Passage> passages = new ArrayList<>();
    int offset = 0;
    for (int start = 0, end; start < text.length(); start = end) {
      if (Character.isWhitespace(text.charAt(start))) {
        end = start + 1;
      } else {
        end = end(text, start);
        passages.add(new Passage(text.substring(start, end).strip(), place.apply(offset)));
      }
      offset += text.codePointCount(start, end);
    }
    return passages;
  }

  private static int end(String text, int start) {
    if (text.length() - start <= LONGEST) {
      return text.length();
    }
    // Leaves enough for the last passage.
    int limit = Math.min(start + LONGEST, text.length() - SHORTEST);
    for (Pattern pattern : BREAKS) {
      int end = 0;
      for (Matcher found = pattern.matcher(text).region(start + SHORTEST, limit); found.find(); ) {
        end = found.end();
      }
      if (end > 0) {
        return end;
      }
    }
    return Character.isLowSurrogate(text.charAt(limit)) ? limit - 1 : limit;
  }
}
