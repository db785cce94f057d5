package akin.common.filter;

import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.values.CelByteString;
import dev.cel.runtime.CelEvaluationListener;
import java.util.Collection;
import java.util.Map;

/**
 * Bounds the time and memory of one evaluation. Each node costs a step, and a variable or constant
 * costs its size too. No other node yields more than its operands hold, and all but the searches of
 * text, which pay for themselves, take time in proportion to them.
 */
final class Budget implements CelEvaluationListener {
  private static final int STEPS = 1_000_000;

  /** Costs are counted in characters. */
  private static final int STEP = 100;

  private static final int ELEMENT = 10;

  /** The result so far of a macro, which grows in place. Its elements have been paid for. */
  private static final String ACCUMULATOR = "@result";

  private long left = (long) STEPS * STEP;

  @Override
  public void callback(CelExpr expr, Object result) {
    spend(STEP);
    Kind kind = expr.getKind();
    if ((kind == Kind.IDENT || kind == Kind.SELECT || kind == Kind.CONSTANT)
        && !Variables.is(expr, ACCUMULATOR)) {
      read(result);
    }
  }

  void spend(long characters) {
    left -= characters;
    if (left < 0) {
      throw new Refusal(
          "it takes more than %d steps; use fewer nested macros or simpler patterns"
              .formatted(STEPS));
    }
  }

  private void read(Object value) {
    spend(ELEMENT);
    switch (value) {
      case String text -> spend(text.length());
      case Number _, Boolean _ -> {}
      case CelByteString bytes -> spend(bytes.size());
      case Collection<?> list -> list.forEach(this::read);
      case Map<?, ?> map -> {
        read(map.keySet());
        read(map.values());
      }
      default -> {}
    }
  }
}
