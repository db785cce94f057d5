package akin.common.filter;

import akin.engine.attribute.Condition;
import akin.engine.attribute.ValueSet;
import dev.cel.common.Operator;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.CelCall;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Translates the tests of one variable against constants, which need no CEL. Each method returns
 * the condition that its test has the wanted result, or null if the test is of another form.
 */
record SimpleTests(boolean wanted) {
  @Nullable Condition translate(CelExpr expr) {
    return switch (expr.getKind()) {
      case CONSTANT ->
          Boolean.valueOf(wanted).equals(Syntax.constant(expr))
              ? Condition.all(List.of())
              : Condition.any(List.of());
      case IDENT -> within(expr, ValueSet.of(List.of(true)), ValueSet.typeOf(true));
      case SELECT ->
          expr.select().testOnly() && Variables.is(expr.select().operand(), Variables.ALL)
              ? has(expr.select().field())
              : null;
      case CALL -> call(expr.call(), Translation.operator(expr));
      default -> null;
    };
  }

  private @Nullable Condition call(CelCall call, @Nullable Operator operator) {
    List<CelExpr> args = call.args();
    return switch (operator) {
      case EQUALS -> equal(args.get(0), args.get(1));
      case NOT_EQUALS -> new SimpleTests(!wanted).equal(args.get(0), args.get(1));
      case LESS -> less(args.get(0), args.get(1), false);
      case LESS_EQUALS -> less(args.get(0), args.get(1), true);
      case GREATER -> less(args.get(1), args.get(0), false);
      case GREATER_EQUALS -> less(args.get(1), args.get(0), true);
      case IN -> in(args.get(0), args.get(1));
      case null, default ->
          call.function().equals("startsWith")
                  && call.target().isPresent()
                  && args.size() == 1
                  && Syntax.constant(args.getFirst()) instanceof String prefix
              ? within(call.target().get(), ValueSet.startingWith(prefix), ValueSet.typeOf(prefix))
              : null;
    };
  }

  private @Nullable Condition equal(CelExpr left, CelExpr right) {
    return left.getKind() == Kind.CONSTANT
        ? oneOf(right, List.of(left))
        : oneOf(left, List.of(right));
  }

  /** Values of different types are unequal, but have no order. */
  private @Nullable Condition oneOf(CelExpr variable, List<CelExpr> choices) {
    List<Object> values = new ArrayList<>();
    for (CelExpr choice : choices) {
      Object value = Syntax.constant(choice);
      if (value == null) {
        return null;
      }
      values.add(value);
    }
    return within(variable, ValueSet.of(values), ValueSet.PRESENT);
  }

  private @Nullable Condition less(CelExpr left, CelExpr right, boolean orEqual) {
    Object low = Syntax.constant(left);
    if (low != null) {
      return within(right, ValueSet.above(low, orEqual), ValueSet.typeOf(low));
    }
    Object high = Syntax.constant(right);
    return high == null ? null : within(left, ValueSet.below(high, orEqual), ValueSet.typeOf(high));
  }

  private @Nullable Condition in(CelExpr element, CelExpr container) {
    if (container.getKind() == Kind.LIST) {
      return oneOf(element, container.list().elements());
    }
    if (!(Syntax.constant(element) instanceof String word)) {
      return null;
    }
    String name = Variables.attribute(container);
    if (name != null) {
      return wanted ? Condition.hasWord(name, word) : Condition.lacksWord(name, word);
    }
    return Variables.is(container, Variables.ALL) ? has(word) : null;
  }

  private Condition has(String name) {
    return Condition.valueIn(name, wanted ? ValueSet.PRESENT : ValueSet.ABSENT);
  }

  /** Takes the values for which a test is true, and those for which it is no error. */
  private @Nullable Condition within(CelExpr variable, ValueSet passing, ValueSet valid) {
    ValueSet values = wanted ? passing : valid.minus(passing);
    if (Variables.is(variable, Variables.ID)) {
      return Condition.opaque((id, _) -> values.contains(id.toString()));
    }
    String name = Variables.attribute(variable);
    return name == null ? null : Condition.valueIn(name, values);
  }
}
