package akin.common.filter;

import akin.engine.attribute.Attributes;
import akin.engine.search.Id;
import com.google.common.collect.ImmutableSet;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.Operator;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.ast.CelMutableExpr;
import dev.cel.common.ast.CelMutableExpr.CelMutableIdent;
import dev.cel.common.ast.CelMutableExprConverter;
import dev.cel.common.navigation.CelNavigableExprUtil;
import dev.cel.common.navigation.CelNavigableMutableExpr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Renames an expression's variables to names that no user can write. Each of {@code x}, {@code
 * attributes.x} and {@code attributes["x"]} becomes {@code `x`}. Later steps then know one form,
 * and no attribute clashes with a macro's variable or a name of CEL's own, such as {@code type}.
 */
final class Variables {
  static final String ID = "@id";
  static final String ALL = "@attributes";

  private static final ImmutableSet<String> TYPES =
      ImmutableSet.of("int", "uint", "double", "bool", "string", "bytes", "list", "map");

  private Variables() {}

  static CelAbstractSyntaxTree resolve(CelAbstractSyntaxTree ast) {
    CelMutableExpr root = CelMutableExprConverter.fromCelExpr(ast.getExpr());
    List<CelNavigableMutableExpr> free =
        CelNavigableMutableExpr.fromExpr(root)
            .allNodes()
            .filter(node -> node.getKind() == Kind.IDENT && !isType(node))
            .filter(n -> !CelNavigableExprUtil.isVariableShadowed(n, n.expr().ident().name()))
            .toList();
    for (CelNavigableMutableExpr node : free) {
      String name = node.expr().ident().name();
      CelMutableExpr parent = node.parent().orElse(node).expr();
      String key = name.equals("attributes") ? constantKey(parent) : null;
      if (key != null) {
        parent.setIdent(CelMutableIdent.create(of(key)));
      } else {
        node.expr()
            .ident()
            .setName(name.equals("id") ? ID : name.equals("attributes") ? ALL : of(name));
      }
    }
    return CelAbstractSyntaxTree.newParsedAst(
        CelMutableExprConverter.fromMutableExpr(root), ast.getSource());
  }

  static String of(String attribute) {
    return '`' + attribute + '`';
  }

  /** Returns the attribute that a node stands for, if any. */
  static @Nullable String attribute(CelExpr expr) {
    return expr.getKind() == Kind.IDENT ? attribute(expr.ident().name()) : null;
  }

  private static @Nullable String attribute(String variable) {
    return variable.startsWith("`") && variable.endsWith("`")
        ? variable.substring(1, variable.length() - 1)
        : null;
  }

  static boolean is(CelExpr expr, String variable) {
    return expr.getKind() == Kind.IDENT && expr.ident().name().equals(variable);
  }

  static @Nullable Object value(String variable, Id id, Attributes attributes) {
    String name = attribute(variable);
    if (name != null) {
      return attributes.get(name);
    }
    return variable.equals(ID) ? id.toString() : variable.equals(ALL) ? attributes.asMap() : null;
  }

  /** Returns x for {@code map.x} and {@code map["x"]}. */
  private static @Nullable String constantKey(CelMutableExpr expr) {
    if (expr.getKind() == Kind.SELECT) {
      return expr.select().testOnly() ? null : expr.select().field();
    }
    if (!calls(expr, Operator.INDEX.getFunction())) {
      return null;
    }
    CelMutableExpr key = expr.call().args().get(1);
    return key.getKind() == Kind.CONSTANT
            && key.constant().getKind() == CelConstant.Kind.STRING_VALUE
        ? key.constant().stringValue()
        : null;
  }

  /** A type's name means the type only in {@code type(x) == int} and {@code type(x) in [int]}. */
  private static boolean isType(CelNavigableMutableExpr ident) {
    return TYPES.contains(ident.expr().ident().name())
        && ident
            .parent()
            .flatMap(parent -> parent.getKind() == Kind.LIST ? parent.parent() : ident.parent())
            .filter(call -> call.children().anyMatch(child -> calls(child.expr(), "type")))
            .isPresent();
  }

  private static boolean calls(CelMutableExpr expr, String function) {
    return expr.getKind() == Kind.CALL && expr.call().function().equals(function);
  }
}
