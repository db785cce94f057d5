package akin.common.filter;

import akin.common.Errors;
import akin.v1.AttributeSchema;
import akin.v1.AttributeType;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelValidationException;
import dev.cel.common.CelVarDecl;
import dev.cel.common.Operator;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypes;
import dev.cel.common.types.ListType;
import dev.cel.common.types.SimpleType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Checks an expression against the types of a collection's attributes. */
final class TypeCheck {
  private static final int NAMES_SHOWN = 30;
  private static final Pattern VARIABLE = Pattern.compile("(?!(id|attributes|in)$)[A-Za-z_]\\w*");
  private static final Pattern NO_OVERLOAD =
      Pattern.compile("found no matching overload for '(.+?)' applied to '(.+?)'");
  private static final Pattern UNDECLARED = Pattern.compile("undeclared reference to '(.+?)'");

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
                .orElseThrow(() -> Mistakes.at(ast, node.id(), unknown(name, schema))));
      }
    }
    List<CelVarDecl> variables =
        used.entrySet().stream()
            .map(e -> CelVarDecl.newVarDeclaration(Variables.of(e.getKey()), e.getValue()))
            .toList();
    CelType result;
    try {
      result = Declarations.checker(variables).check(ast).getAst().getResultType();
    } catch (CelValidationException e) {
      CelIssue issue = e.getErrors().getFirst();
      throw Mistakes.at(issue.getSourceLocation(), reason(issue.getMessage()) + describe(used));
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

  private static String unknown(String name, List<AttributeSchema> schema) {
    List<String> known =
        schema.stream().map(AttributeSchema::getName).distinct().sorted().map(TypeCheck::written).toList();
    int shown = Math.min(known.size(), NAMES_SHOWN);
    return "unknown attribute %s; the collection has %s%s"
        .formatted(
            Errors.quote(name),
            known.isEmpty() ? "none" : String.join(", ", known.subList(0, shown)),
            shown < known.size() ? " and %d more".formatted(known.size() - shown) : "");
  }

  /** Returns how a filter names an attribute. */
  private static String written(String name) {
    return VARIABLE.matcher(name).matches() ? name : "attributes[" + Errors.quote(name) + "]";
  }

  private static String reason(String message) {
    Matcher undeclared = UNDECLARED.matcher(message);
    if (undeclared.lookingAt()) {
      return "unknown function " + Errors.quote(undeclared.group(1));
    }
    Matcher overload = NO_OVERLOAD.matcher(message);
    if (!overload.lookingAt()) {
      return message;
    }
    String function = overload.group(1);
    String types = overload.group(2);
    return "%s does not apply to %s%s"
        .formatted(
            Operator.findReverse(function).isPresent() ? function.replaceAll("[_@]", "") : function,
            types,
            switch (types) {
              case "(int, double)", "(double, int)" -> "; write 2.0 for 2, or double(x) for x";
              case "(list(string), string)" -> "; write \"word\" in x to look for a keyword";
              case "(string, string)" -> function.equals("@in") ? "; write x.contains(\"a\")" : "";
              default -> types.contains("null") ? "; write has(attributes.x)" : "";
            });
  }

  private static String describe(Map<String, CelType> used) {
    return used.isEmpty()
        ? ""
        : used.entrySet().stream()
            .map(e -> written(e.getKey()) + " is " + CelTypes.format(e.getValue()))
            .collect(Collectors.joining(", ", " (", ")"));
  }
}
