package akin.common.filter;

import akin.common.Errors;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelSource;
import dev.cel.common.CelSourceLocation;

/** Words what is wrong with a filter, on one line. */
final class Mistakes {
  private static final int LENGTH = 700;

  private Mistakes() {}

  static IllegalArgumentException of(String reason) {
    return at(CelSourceLocation.NONE, reason);
  }

  static IllegalArgumentException at(CelAbstractSyntaxTree ast, long node, String reason) {
    CelSource source = ast.getSource();
    int offset = source.getPositionsMap().getOrDefault(node, 0);
    return at(source.getOffsetLocation(offset).orElse(CelSourceLocation.NONE), reason);
  }

  static IllegalArgumentException at(CelSourceLocation location, String reason) {
    String line = location.getLine() > 1 ? ", line " + location.getLine() : "";
    String column = location.getColumn() >= 0 ? ", column " + (location.getColumn() + 1) : "";
    return new IllegalArgumentException(
        "filter" + line + column + ": " + Errors.shorten(reason, LENGTH).replaceAll("\\R", " "));
  }
}
