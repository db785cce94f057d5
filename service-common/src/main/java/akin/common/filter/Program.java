package akin.common.filter;

import akin.common.Errors;
import akin.engine.attribute.Attributes;
import akin.engine.search.Id;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.Operator;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelFunctionOverload;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import dev.cel.runtime.CelStandardFunctions;
import dev.cel.runtime.CelStandardFunctions.StandardFunction;
import dev.cel.runtime.CelVariableResolver;
import java.util.Optional;

/**
 * An expression that CEL evaluates for each item, with our {@link Comparisons} and {@link Budget}.
 */
final class Program {
  private static final ScopedValue<Budget> BUDGET = ScopedValue.newInstance();

  private static final CelRuntime RUNTIME =
      CelRuntimeFactory.plannerRuntimeBuilder()
          .setOptions(Syntax.OPTIONS)
          .setStandardFunctions(
              CelStandardFunctions.newBuilder()
                  .excludeFunctions(
                      StandardFunction.EQUALS,
                      StandardFunction.NOT_EQUALS,
                      StandardFunction.LESS,
                      StandardFunction.LESS_EQUALS,
                      StandardFunction.GREATER,
                      StandardFunction.GREATER_EQUALS,
                      StandardFunction.IN,
                      StandardFunction.CONTAINS,
                      StandardFunction.MATCHES)
                  .build())
          .addFunctionBindings(
              binding(Operator.EQUALS, Comparisons::equal),
              binding(Operator.NOT_EQUALS, (a, b) -> !Comparisons.equal(a, b)),
              binding(Operator.LESS, (a, b) -> Comparisons.order(a, b) < 0),
              binding(Operator.LESS_EQUALS, (a, b) -> Comparisons.order(a, b) <= 0),
              binding(Operator.GREATER, (a, b) -> Comparisons.order(a, b) > 0),
              binding(Operator.GREATER_EQUALS, (a, b) -> Comparisons.order(a, b) >= 0),
              binding(Operator.IN, Comparisons::in),
              CelFunctionBinding.from("contains", String.class, String.class, Program::contains),
              CelFunctionBinding.from("matches", String.class, String.class, Program::matches))
          .build();

  private final CelRuntime.Program program;

  Program(CelAbstractSyntaxTree ast) {
    try {
      this.program = RUNTIME.createProgram(ast);
    } catch (CelEvaluationException e) {
      throw Mistakes.of(String.valueOf(e.getMessage()));
    }
  }

  /** Tells whether the expression has a result for an item. An error is neither true nor false. */
  boolean yields(boolean wanted, Id id, Attributes attributes) {
    Budget budget = new Budget();
    CelVariableResolver item = name -> Optional.ofNullable(Variables.value(name, id, attributes));
    try {
      Object result = ScopedValue.where(BUDGET, budget).call(() -> program.trace(item, budget));
      return result instanceof Boolean flag && flag == wanted;
    } catch (CelEvaluationException e) {
      return false;
    } catch (Refusal e) {
      throw Mistakes.of("for item %s, %s".formatted(Errors.quote(id.toString()), e.getMessage()));
    }
  }

  private static CelFunctionBinding binding(
      Operator operator, CelFunctionOverload.Binary<Object, Object> function) {
    return CelFunctionBinding.from(operator.getFunction(), Object.class, Object.class, function);
  }

  private static boolean contains(String text, String part) {
    // The search may compare each pair of characters, though many at once.
    BUDGET.get().spend((long) text.length() * part.length() / 16);
    return text.contains(part);
  }

  private static boolean matches(String text, String regex) {
    return Regexes.find(regex, text, BUDGET.get());
  }
}
