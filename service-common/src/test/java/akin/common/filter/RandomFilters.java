package akin.common.filter;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes items and expressions from a few values, so that they often meet. */
final class RandomFilters {
  private static final List<String> NAMES = List.of("n", "s", "flag", "tags", "mixed", "odd name");
  private static final List<String> RELATIONS = List.of("==", "!=", "<", "<=", ">", ">=");

  private final SplittableRandom random;
  private final List<Object> numbers =
      new ArrayList<>(
          List.of(0L, 1L, -1L, 2L, 3L, 256L, 0.0, 1.0, 2.5, -2.5, 3.0, 1e300, 4.9e-324));
  private final List<String> texts = new ArrayList<>(List.of("", "a", "a\0", "ab", "b", "é", "😀"));

  /** The share of the items that have each attribute. */
  private final double[] shares = new double[NAMES.size()];

  /** Beyond the plain values lie those on which CEL's own operators depart from Akin's. */
  RandomFilters(long seed, boolean plain) {
    random = new SplittableRandom(seed);
    for (int i = 0; i < shares.length; i++) {
      shares[i] = pick(List.of(1.0, 1.0, 0.9, 0.5, 0.3, 0.01));
    }
    for (int length = 126; length < 131; length++) {
      texts.add("a".repeat(length) + pick(List.of("", "a", "b", "é", "\0")));
    }
    if (!plain) {
      texts.addAll(List.of("\uffee", "\ud7ff"));
      numbers.addAll(List.of(-0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY));
      for (long large : new long[] {1L << 53, -1L << 53, Long.MAX_VALUE - 1, Long.MIN_VALUE + 1}) {
        numbers.addAll(List.of(large - 1, large, large + 1, (double) large));
      }
    }
  }

  String text() {
    return pick(texts);
  }

  Map<String, Object> item() {
    Map<String, Object> item = new HashMap<>();
    for (int i = 0; i < shares.length; i++) {
      if (random.nextDouble() < shares[i]) {
        item.put(NAMES.get(i), value(NAMES.get(i)));
      }
    }
    return item;
  }

  String expression() {
    return expression(random.nextInt(4), random.nextInt(3) == 0 ? pick(NAMES) : null);
  }

  /** Tests of one favourite attribute are the ones that get joined. */
  private String expression(int depth, String favourite) {
    if (depth == 0) {
      return test(favourite != null && random.nextInt(4) > 0 ? favourite : pick(NAMES));
    }
    String left = expression(depth - 1, favourite);
    String right = expression(random.nextInt(depth), favourite);
    return pick(List.of("", "", "!")) + "(" + left + pick(List.of(" && ", " || ")) + right + ")";
  }

  private String test(String name) {
    String x = variable(name);
    String test =
        switch (random.nextInt(name.equals("tags") ? 7 : 0, 15)) {
          case 0, 1, 2 -> x + " " + pick(RELATIONS) + " " + constant(name);
          case 3, 4 -> constant(name) + " " + pick(RELATIONS) + " " + x;
          case 5 -> x + " in [" + String.join(", ", some(() -> constant(name))) + "]";
          case 6 ->
              name.equals("s") || random.nextBoolean()
                  ? x + ".startsWith(" + literal(text()) + ")"
                  : x;
          case 7, 8, 9 -> literal(text()) + " in " + variable(random.nextBoolean() ? "tags" : name);
          case 10 ->
              name.contains(" ")
                  ? literal(name) + " in attributes"
                  : "has(attributes." + name + ")";
          case 11 -> x + " " + pick(RELATIONS) + " " + constant(name);
          default -> opaque(x, constant(name));
        };
    return (random.nextInt(4) == 0 ? "!(" : "(") + test + ")";
  }

  private String opaque(String x, String constant) {
    String y = variable(pick(NAMES));
    return pick(
        List.of(
            x + " " + pick(RELATIONS) + " " + y,
            "size(" + x + ") > 1",
            x + " + 1 > 2",
            x + ".contains('b')",
            x + ".matches('^a+$')",
            x + ".exists(n, n == " + y + " || n == 'a')",
            x + ".all(t, t != " + constant + ")",
            "(flag ? " + x + " : " + y + ") == " + constant,
            "(" + x + " == " + constant + " || " + y + " == 1) == true",
            x + " in [" + y + ", " + constant + "]",
            x + " == null",
            x + " == ['a']",
            "type(" + x + ") in [int, list]",
            "size(attributes) > 3",
            constant));
  }

  private String variable(String name) {
    if (random.nextInt(20) == 0) {
      return pick(List.of("id", "missing"));
    }
    return name.contains(" ")
        ? "attributes[" + literal(name) + "]"
        : pick(List.of("", "", "attributes.")) + name;
  }

  private Object value(String name) {
    return switch (name) {
      case "n" -> pick(numbers);
      case "s" -> text();
      case "flag" -> random.nextBoolean();
      case "tags" -> some(() -> random.nextInt(3) == 0 ? text() : texts.get(random.nextInt(3)));
      default -> value(NAMES.get(random.nextInt(4)));
    };
  }

  private String constant(String name) {
    Object value = value(random.nextInt(6) == 0 ? "mixed" : name);
    return value instanceof List<?> || (value instanceof Double real && !Double.isFinite(real))
        ? constant("mixed")
        : literal(value);
  }

  private static String literal(Object value) {
    return value instanceof String text
        ? text.codePoints()
            .mapToObj(c -> c >= ' ' && c <= 'z' ? Character.toString(c) : "\\U%08x".formatted(c))
            .collect(Collectors.joining("", "'", "'"))
        : value.toString();
  }

  private List<String> some(Supplier<String> supplier) {
    return Stream.generate(supplier).limit(random.nextInt(5)).toList();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
