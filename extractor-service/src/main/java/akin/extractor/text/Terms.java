package akin.extractor.text;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Multiset;
import java.lang.Character.UnicodeScript;
import java.text.Normalizer;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/**
 * Splits text of any language into terms, without regard to case and accents. A word counts as
 * itself and as its first five letters, which stands in for a stemmer. Scripts that do not set
 * their words apart give each character and each pair.
 */
final class Terms {
  private static final int STEM = 5;
  private static final int LONGEST = 6;
  private static final int FIRST_UNSPACED = 0xe00;
  private static final CharMatcher ACCENTS_AND_SOFT_HYPHEN =
      CharMatcher.inRange('\u0300', '\u036f').or(CharMatcher.is('\u00ad'));
  private static final Set<UnicodeScript> UNSPACED =
      EnumSet.of(
          UnicodeScript.HAN,
          UnicodeScript.HIRAGANA,
          UnicodeScript.KATAKANA,
          UnicodeScript.HANGUL,
          UnicodeScript.THAI,
          UnicodeScript.LAO,
          UnicodeScript.KHMER,
          UnicodeScript.MYANMAR);

  private Terms() {}

  static void count(String text, Multiset<String> terms) {
    int[] letters = fold(text).codePoints().toArray();
    for (int start = 0, end; start < letters.length; start = end) {
      end = start + 1;
      if (isUnspaced(letters[start])) {
        terms.add(new String(letters, start, 1));
        if (end < letters.length && isUnspaced(letters[end])) {
          terms.add(new String(letters, start, 2));
        }
      } else if (isInWord(letters[start])) {
        while (end < letters.length && isInWord(letters[end]) && !isUnspaced(letters[end])) {
          end++;
        }
        terms.add(new String(letters, start, end - start));
        if (end - start > STEM) {
          terms.add(new String(letters, start, STEM));
        }
      } else if (Character.getType(letters[start]) == Character.OTHER_SYMBOL) {
        terms.add(new String(letters, start, 1));
      }
    }
  }

  /**
   * Returns how much a term tells. One file cannot know which are rare in its collection, but in
   * every language the common words are the short ones.
   */
  static int weight(String term) {
    int length = term.codePointCount(0, term.length());
    return Math.min(LONGEST, isUnspaced(term.codePointAt(0)) ? 3 * length : length);
  }

  /** By way of capitals, so that "ß" meets "ss". */
  private static String fold(String text) {
    String bare =
        ACCENTS_AND_SOFT_HYPHEN.removeFrom(Normalizer.normalize(text, Normalizer.Form.NFKD));
    return Normalizer.normalize(bare, Normalizer.Form.NFC)
        .toUpperCase(Locale.ROOT)
        .toLowerCase(Locale.ROOT);
  }

  private static boolean isUnspaced(int letter) {
    return letter >= FIRST_UNSPACED && UNSPACED.contains(UnicodeScript.of(letter));
  }

  private static boolean isInWord(int letter) {
    return switch (Character.getType(letter)) {
      case Character.NON_SPACING_MARK, Character.COMBINING_SPACING_MARK -> true;
      default -> Character.isLetterOrDigit(letter);
    };
  }
}
