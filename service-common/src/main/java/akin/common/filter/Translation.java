package akin.common.filter;

import akin.engine.attribute.Condition;
import akin.engine.attribute.ValueSet;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.Operator;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns an expression into a condition.
 *
 * <p>CEL's logic has three values: true, false and error. So each node is translated for a wanted
 * result, into the condition that it has that result; an error has neither. {@code a && b} is true
 * if both are and false if either is, even if the other is an error; {@code ||} mirrors it; and
 * {@code !} swaps the wanted result. What the index cannot answer is left to CEL, piece by piece.
 */
final class Translation {
  private final CelAbstractSyntaxTree ast;

  private Translation(CelAbstractSyntaxTree ast) {
    this.ast = ast;
  }

  static Condition of(CelAbstractSyntaxTree ast) {
    return new Translation(ast).yields(ast.getExpr(), true);
  }

  /** Returns the operator that a node applies, if any. */
  static @Nullable Operator operator(CelExpr expr) {
    return expr.getKind() == Kind.CALL
        ? Operator.findReverse(expr.call().function()).orElse(null)
        : null;
  }

  private Condition yields(CelExpr expr, boolean wanted) {
    Operator operator = operator(expr);
    if (operator == Operator.LOGICAL_NOT) {
      return yields(expr.call().args().getFirst(), !wanted);
    }
    if (operator == Operator.LOGICAL_AND || operator == Operator.LOGICAL_OR) {
      List<Condition> parts = expr.call().args().stream().map(a -> yields(a, wanted)).toList();
      return (operator == Operator.LOGICAL_AND) == wanted
          ? Condition.all(parts)
          : Condition.any(parts);
    }
    Condition simple = new SimpleTests(wanted).translate(expr);
    return simple != null ? simple : opaque(expr, wanted);
  }

  /** Lets the index pass over the items that lack an attribute, for which CEL is slow to fail. */
  private Condition opaque(CelExpr expr, boolean wanted) {
    List<Condition> parts = new ArrayList<>();
    needed(expr).distinct().forEach(name -> parts.add(Condition.valueIn(name, ValueSet.PRESENT)));
    Program program = new Program(CelAbstractSyntaxTree.newParsedAst(expr, ast.getSource()));
    parts.add(Condition.opaque((id, attributes) -> program.yields(wanted, id, attributes)));
    return Condition.all(parts);
  }

  /** Returns attributes without which an expression is sure to be an error. */
  private static Stream<String> needed(CelExpr expr) {
    return switch (expr.getKind()) {
      case IDENT -> Stream.ofNullable(Variables.attribute(expr));
      case COMPREHENSION -> needed(expr.comprehension().iterRange());
      case CALL -> {
        Stream<CelExpr> operands =
            Stream.concat(expr.call().target().stream(), expr.call().args().stream());
        yield switch (operator(expr)) {
          case LOGICAL_AND, LOGICAL_OR -> Stream.empty();
          case CONDITIONAL -> operands.limit(1).flatMap(Translation::needed);
          case null, default -> operands.flatMap(Translation::needed);
        };
      }
      default -> Stream.empty();
    };
  }
}
