package akin.common.filter;

import static java.util.Objects.requireNonNull;

import akin.engine.search.Id;
import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.cel.common.values.CelByteString;
import dev.cel.runtime.CelEvaluationException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * Compares values as the index does. CEL's own operators round an integer to compare it with a
 * real, which gives no consistent order, and sort strings by UTF-16 and not by code points.
 */
final class Comparisons {
  private Comparisons() {}

  static boolean equal(Object a, Object b) {
    if (a instanceof Number x && b instanceof Number y) {
      return orderNumbers(x, y) == 0;
    }
    if (a instanceof List<?> x && b instanceof List<?> y) {
      return x.size() == y.size()
          && Streams.zip(x.stream(), y.stream(), Comparisons::equal).allMatch(same -> same);
    }
    if (a instanceof Map<?, ?> x && b instanceof Map<?, ?> y) {
      return x.keySet().equals(y.keySet())
          && x.entrySet().stream()
              .allMatch(e -> equal(e.getValue(), requireNonNull(y.get(e.getKey()))));
    }
    return a.equals(b);
  }

  static boolean in(Object element, Object container) throws CelEvaluationException {
    return switch (container) {
      case List<?> list -> Iterables.any(list, other -> equal(element, other));
      case Map<?, ?> map -> Iterables.any(map.keySet(), key -> equal(element, key));
      default -> throw new CelEvaluationException("in needs a list or a map");
    };
  }

  /** Returns a number with the sign of a - b, or NaN if either is NaN. */
  static double order(Object a, Object b) throws CelEvaluationException {
    return switch (a) {
      case Number x when b instanceof Number y -> orderNumbers(x, y);
      case String x when b instanceof String y -> Id.of(x).compareTo(Id.of(y));
      case Boolean x when b instanceof Boolean y -> x.compareTo(y);
      case Instant x when b instanceof Instant y -> x.compareTo(y);
      case Duration x when b instanceof Duration y -> x.compareTo(y);
      case CelByteString x when b instanceof CelByteString y ->
          CelByteString.unsignedLexicographicalComparator().compare(x, y);
      default -> throw new CelEvaluationException("values of these types have no order");
    };
  }

  private static double orderNumbers(Number a, Number b) {
    if (a instanceof Long x && b instanceof Long y) {
      return x.compareTo(y);
    }
    // Rounding never reverses an order. It can only make a tie, and only of large integers.
    double x = a.doubleValue();
    double y = b.doubleValue();
    if (x != y) {
      return x - y;
    }
    return Math.abs(x) < 0x1p53 || Double.isInfinite(x) ? 0 : exact(a).compareTo(exact(b));
  }

  private static BigDecimal exact(Number number) {
    return number instanceof Double real ? new BigDecimal(real) : new BigDecimal(number.toString());
  }
}
