package akin.common.filter;

import akin.common.Errors;
import akin.v1.AttributeSchema;
import dev.cel.common.Operator;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypes;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Words what the {@link TypeCheck} finds, in the user's terms. */
final class TypeMistakes {
  private static final int NAMES_SHOWN = 30;
  private static final Pattern VARIABLE = Pattern.compile("(?!(id|attributes|in)$)[A-Za-z_]\\w*");
  private static final Pattern NO_OVERLOAD =
      Pattern.compile("found no matching overload for '(.+?)' applied to '(.+?)'");
  private static final Pattern UNDECLARED = Pattern.compile("undeclared reference to '(.+?)'");

  private TypeMistakes() {}

  static String unknown(String name, List<AttributeSchema> schema) {
    List<String> known =
        schema.stream()
            .map(AttributeSchema::getName)
            .distinct()
            .sorted()
            .map(TypeMistakes::written)
            .toList();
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

  static String reason(String message) {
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
              case "(list(string), string)", "list(string).(string)" ->
                  "; write \"word\" in x to look for a keyword";
              case "(string, string)" -> function.equals("@in") ? "; write x.contains(\"a\")" : "";
              default -> types.contains("null") ? "; write has(attributes.x)" : "";
            });
  }

  static String describe(Map<String, CelType> used) {
    return used.isEmpty()
        ? ""
        : used.entrySet().stream()
            .map(e -> written(e.getKey()) + " is " + CelTypes.format(e.getValue()))
            .collect(Collectors.joining(", ", " (", ")"));
  }
}
