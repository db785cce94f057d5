package akin.extractor.region;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import akin.extractor.region.Look.Size;
import akin.v1.Box;
import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Floats;
import io.grpc.StatusRuntimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text of an arrangement, read as wishes for single regions and for pairs.
 *
 * <pre>
 * text   = clause { ("," | ";" | "and") clause }
 * clause = thing { relation thing }
 * thing  = [size] colour ["at" (place | x y width height)]
 * </pre>
 */
final class Arrangement {
  private static final int LONGEST = 500;

  private static final Splitter CLAUSES =
      Splitter.onPattern("[,;]|\\band\\b").trimResults().omitEmptyStrings();
  private static final Pattern RELATION =
      Pattern.compile(" (?:to the )?(above|over|below|under|left of|right of|inside|around) ");
  private static final Pattern THING =
      Pattern.compile("(?:(small|large|big) )?(.+?)(?: at (?:the )?(.+))?");
  private static final Map<String, Size> SIZES =
      Map.of("small", Size.SMALL, "large", Size.LARGE, "big", Size.LARGE);

  final List<Traits> singles = new ArrayList<>();
  final List<Traits> pairs = new ArrayList<>();

  /** Fails with INVALID_ARGUMENT if the text is no arrangement. */
  Arrangement(String text) {
    if (text.length() > LONGEST) {
      throw invalid("the arrangement has %d characters; the limit is %d", text.length(), LONGEST);
    }
    CLAUSES
        .split(CharMatcher.whitespace().collapseFrom(Ascii.toLowerCase(text), ' '))
        .forEach(this::clause);
    if (singles.isEmpty() && pairs.isEmpty()) {
      throw unreadable("an arrangement", text);
    }
  }

  private void clause(String text) {
    String[] pieces = RELATION.splitWithDelimiters(text, 0);
    Traits one = thing(pieces[0], pieces.length == 1);
    for (int i = 1; i < pieces.length; i += 2) {
      Traits other = thing(pieces[i + 1], false);
      pairs.add(
          switch (pieces[i].replace("to the", "").strip()) {
            case "above", "over" -> Relation.ABOVE.wanted().and(one).and(other);
            case "below", "under" -> Relation.ABOVE.wanted().and(other).and(one);
            case "left of" -> Relation.LEFT_OF.wanted().and(one).and(other);
            case "right of" -> Relation.LEFT_OF.wanted().and(other).and(one);
            case "inside" -> Relation.INSIDE.wanted().and(one).and(other);
            default -> Relation.INSIDE.wanted().and(other).and(one);
          });
      one = other;
    }
  }

  /** Returns a thing's look. Pairs have no places, so one that has a place is a single too. */
  private Traits thing(String text, boolean alone) {
    Matcher thing = THING.matcher(text);
    if (!thing.matches()) {
      throw unreadable("a colour", text);
    }
    String where = Objects.requireNonNullElse(thing.group(3), "");
    List<String> words = Splitter.on(' ').omitEmptyStrings().splitToList(where);
    List<Float> numbers = words.stream().map(Floats::tryParse).filter(Objects::nonNull).toList();
    boolean boxed = words.size() == 4 && numbers.size() == 4;
    Size size =
        SIZES.getOrDefault(
            Objects.requireNonNullElse(thing.group(1), ""),
            boxed ? Size.GIVEN_BY_BOX : Size.UNSAID);
    Traits look =
        Look.of(thing.group(2), size).orElseThrow(() -> unreadable("a colour", thing.group(2)));
    if (alone || !words.isEmpty()) {
      Traits place =
          boxed
              ? Place.of(box(numbers))
              : Place.of(Splitter.on(CharMatcher.anyOf(" -")).omitEmptyStrings().splitToList(where))
                  .orElseThrow(() -> unreadable("a place", where));
      singles.add(new Traits().and(look).and(place));
    }
    return look;
  }

  private static Box box(List<Float> numbers) {
    Box box =
        Box.newBuilder()
            .setX(numbers.get(0))
            .setY(numbers.get(1))
            .setWidth(numbers.get(2))
            .setHeight(numbers.get(3))
            .build();
    Segmentation.check(box);
    return box;
  }

  private static StatusRuntimeException unreadable(String expected, String text) {
    return invalid(
        "cannot read %s as %s; join colours by above, below, left of, right of, inside or around,"
            + " as in \"red above blue\", or place them, as in \"large green at bottom left\" or"
            + " \"#ffcc00 at 0.1 0.2 0.3 0.4\"",
        Errors.quote(text), expected);
  }
}
