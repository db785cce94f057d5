package akin.common.filter;

import com.google.common.collect.ImmutableMap;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.parser.CelParser;
import dev.cel.parser.CelParserFactory;
import dev.cel.parser.CelStandardMacro;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses a filter, and refuses what is wrong whatever the attributes are. */
final class Syntax {
  static final int CHARACTERS = 100_000;
  static final int NESTING = 32;

  /** Operators, calls, lists and the like. Constants and variables count for nothing. */
  static final int OPERATIONS = 1_000;

  static final CelOptions OPTIONS =
      CelOptions.current()
          .enablePrattParser(true)
          .enableHeterogeneousNumericComparisons(true)
          .maxExpressionCodePointSize(CHARACTERS)
          .maxParseRecursionDepth(NESTING)
          .build();

  private static final CelParser PARSER =
      CelParserFactory.standardCelParserBuilder()
          .setOptions(OPTIONS)
          .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
          .build();

  private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"|'[^']*+'");

  /** What people write from habit, and what CEL has in its place. */
  private static final ImmutableMap<Pattern, String> HINTS =
      ImmutableMap.of(
          Pattern.compile("(?<![=!<>])=(?!=)|==="), "== to compare",
          Pattern.compile("<>|!=="), "!= for unequal",
          Pattern.compile("(?i)\\band\\b|(?<!&)&(?!&)"), "&& for AND",
          Pattern.compile("(?i)\\bor\\b|(?<!\\|)\\|(?!\\|)"), "|| for OR",
          Pattern.compile("(?i)\\bnot\\b"), "!(...) for NOT",
          Pattern.compile("\\bIN\\b|\\bin\\s*+\\("), "x in [1, 2] for IN",
          Pattern.compile("(?i)\\bbetween\\b"), "x >= 1 && x <= 2 for BETWEEN",
          Pattern.compile("(?i)\\blike\\b"), "x.startsWith(\"a\") or x.contains(\"a\") for LIKE",
          Pattern.compile("(?i)\\bis\\s++(not\\s++)?null\\b|\\bhas\\(\\s*+\\w++\\s*+\\)"),
              "has(attributes.x) to ask whether an item has x");

  private Syntax() {}

  /** Returns an expression's tree, with its {@link Variables} resolved. */
  static CelAbstractSyntaxTree parse(String expression) {
    int length = expression.codePointCount(0, expression.length());
    if (length > CHARACTERS) {
      throw Mistakes.of("it has %d characters; the limit is %d".formatted(length, CHARACTERS));
    }
    CelAbstractSyntaxTree ast;
    try {
      ast = PARSER.parse(expression).getAst();
    } catch (CelValidationException e) {
      CelIssue issue = e.getErrors().getFirst();
      throw Mistakes.at(issue.getSourceLocation(), reason(issue.getMessage(), expression));
    }
    checkNodes(ast);
    return Variables.resolve(ast);
  }

  /** Returns all nodes of an expression. */
  static List<CelExpr> nodes(CelExpr expr) {
    return CelNavigableExpr.fromExpr(expr).allNodes().map(CelNavigableExpr::expr).toList();
  }

  private static String reason(String message, String expression) {
    if (message.contains("recursion limit")) {
      return "it is nested more than %d deep".formatted(NESTING);
    }
    if (message.startsWith("reserved identifier")) {
      return message + "; write attributes[\"name\"] for an attribute of such a name";
    }
    String code = QUOTED.matcher(expression).replaceAll("''");
    List<String> hints =
        HINTS.entrySet().stream()
            .filter(hint -> hint.getKey().matcher(code).find())
            .map(hint -> hint.getValue())
            .toList();
    return "syntax error: "
        + message.replaceFirst("^Syntax error: ", "")
        + (hints.isEmpty() ? "" : "; write " + String.join(", and ", hints));
  }

  private static void checkNodes(CelAbstractSyntaxTree ast) {
    int operations = 0;
    for (CelExpr node : nodes(ast.getExpr())) {
      if (node.getKind() == Kind.CALL && node.call().function().equals("matches")) {
        node.call().args().reverse().stream().limit(1).forEach(last -> checkRegex(ast, last));
      }
      // Keys that are maps would let a short expression have a type of exponential size.
      if (node.getKind() == Kind.MAP
          && node.map().entries().stream().anyMatch(e -> e.key().getKind() != Kind.CONSTANT)) {
        throw Mistakes.at(ast, node.id(), "the keys of a map must be constants");
      }
      boolean leaf = node.getKind() == Kind.CONSTANT || node.getKind() == Kind.IDENT;
      if (!leaf && ++operations > OPERATIONS) {
        throw Mistakes.of(
            "it has more than %d operations; write x in [1, 2] for a choice of values"
                .formatted(OPERATIONS));
      }
    }
  }

  private static void checkRegex(CelAbstractSyntaxTree ast, CelExpr argument) {
    String fault = constant(argument) instanceof String regex ? Regexes.fault(regex) : null;
    if (fault != null) {
      throw Mistakes.at(ast, argument.id(), fault);
    }
  }

  /** Returns a node's value, if it is a constant of a type that attributes have. */
  static @Nullable Object constant(CelExpr expr) {
    if (expr.getKind() != Kind.CONSTANT) {
      return null;
    }
    CelConstant constant = expr.constant();
    return switch (constant.getKind()) {
      case STRING_VALUE -> constant.stringValue();
      case INT64_VALUE -> Long.valueOf(constant.int64Value());
      case DOUBLE_VALUE -> Double.valueOf(constant.doubleValue());
      case BOOLEAN_VALUE -> Boolean.valueOf(constant.booleanValue());
      default -> null;
    };
  }
}
