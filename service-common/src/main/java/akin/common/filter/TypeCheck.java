package akin.common.filter;

import akin.v1.AttributeSchema;
import akin.v1.AttributeType;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelValidationException;
import dev.cel.common.CelVarDecl;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.ast.CelMutableExpr;
import dev.cel.common.ast.CelMutableExprConverter;
import dev.cel.common.navigation.CelNavigableMutableExpr;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypes;
import dev.cel.common.types.ListType;
import dev.cel.common.types.SimpleType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Checks an expression against the types of a collection's attributes. */
final class TypeCheck {
  private static final int CACHED_NODES = 100_000;

  /** All that the checker looks at. Queries often differ only in their constants. */
  private record Shape(CelExpr blank, Map<String, CelType> types) {}

  /** A check takes longer than a search. */
  private static final Cache<Shape, Boolean> PASSED =
      Caffeine.newBuilder()
          .maximumWeight(CACHED_NODES)
          .weigher((Shape shape, Boolean _) -> Syntax.nodes(shape.blank()).size())
          .executor(Runnable::run)
          .build();

  private TypeCheck() {}

  static void run(CelAbstractSyntaxTree ast, List<AttributeSchema> schema) {
    Map<String, CelType> used = new LinkedHashMap<>();
    for (CelExpr node : Syntax.nodes(ast.getExpr())) {
      String name = Variables.attribute(node);
      if (name != null && !used.containsKey(name)) {
        used.put(
            name,
            schema.stream()
                .filter(attribute -> attribute.getName().equals(name))
                .map(attribute -> typeOf(attribute.getType()))
                .reduce((a, b) -> a.equals(b) ? a : SimpleType.DYN)
                .orElseThrow(
                    () -> Mistakes.at(ast, node.id(), TypeMistakes.unknown(name, schema))));
      }
    }
    Shape shape = new Shape(blank(ast.getExpr()), used);
    if (PASSED.getIfPresent(shape) == null) {
      check(ast, used);
      PASSED.put(shape, true);
    }
  }

  /** Replaces each constant by the name of its type. */
  private static CelExpr blank(CelExpr expr) {
    CelMutableExpr root = CelMutableExprConverter.fromCelExpr(expr);
    CelNavigableMutableExpr.fromExpr(root)
        .allNodes()
        .map(CelNavigableMutableExpr::expr)
        .filter(node -> node.getKind() == Kind.CONSTANT)
        .forEach(node -> node.setConstant(CelConstant.ofValue(node.constant().getKind().name())));
    return CelMutableExprConverter.fromMutableExpr(root);
  }

  private static void check(CelAbstractSyntaxTree ast, Map<String, CelType> used) {
    List<CelVarDecl> variables =
        used.entrySet().stream()
            .map(e -> CelVarDecl.newVarDeclaration(Variables.of(e.getKey()), e.getValue()))
            .toList();
    CelType result;
    try {
      result = Declarations.checker(variables).check(ast).getAst().getResultType();
    } catch (CelValidationException e) {
      CelIssue issue = e.getErrors().getFirst();
      throw Mistakes.at(
          issue.getSourceLocation(),
          TypeMistakes.reason(issue.getMessage()) + TypeMistakes.describe(used));
    }
    if (!result.equals(SimpleType.BOOL) && !result.equals(SimpleType.DYN)) {
      throw Mistakes.of(
          "the result must be true or false, but its type is %s; compare it with a value"
              .formatted(CelTypes.format(result)));
    }
  }

  private static CelType typeOf(AttributeType type) {
    return switch (type) {
      case ATTRIBUTE_TYPE_TEXT -> SimpleType.STRING;
      case ATTRIBUTE_TYPE_INTEGER -> SimpleType.INT;
      case ATTRIBUTE_TYPE_NUMBER -> SimpleType.DOUBLE;
      case ATTRIBUTE_TYPE_FLAG -> SimpleType.BOOL;
      case ATTRIBUTE_TYPE_KEYWORDS -> ListType.create(SimpleType.STRING);
      case ATTRIBUTE_TYPE_UNSPECIFIED, UNRECOGNIZED -> SimpleType.DYN;
    };
  }
}
