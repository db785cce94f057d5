package akin.common.filter;

import static dev.cel.common.types.SimpleType.BOOL;
import static dev.cel.common.types.SimpleType.BYTES;
import static dev.cel.common.types.SimpleType.DOUBLE;
import static dev.cel.common.types.SimpleType.DURATION;
import static dev.cel.common.types.SimpleType.DYN;
import static dev.cel.common.types.SimpleType.INT;
import static dev.cel.common.types.SimpleType.STRING;
import static dev.cel.common.types.SimpleType.TIMESTAMP;
import static dev.cel.common.types.SimpleType.UINT;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.cel.checker.CelChecker;
import dev.cel.checker.CelStandardDeclarations;
import dev.cel.checker.CelStandardDeclarations.StandardFunction;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.CelVarDecl;
import dev.cel.common.Operator;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.TypeParamType;
import dev.cel.common.types.TypeType;
import dev.cel.compiler.CelCompilerFactory;
import java.util.ArrayList;
import java.util.List;

/**
 * What CEL's checker is told. Its own == and in want one type on both sides, so they are declared
 * anew, for each pair of types that may be equal.
 */
final class Declarations {
  private static final CelStandardDeclarations STANDARD =
      CelStandardDeclarations.newBuilder()
          .excludeFunctions(
              StandardFunction.EQUALS, StandardFunction.NOT_EQUALS, StandardFunction.IN)
          .build();

  private static final ImmutableList<CelFunctionDecl> EQUALITIES = equalities();

  private Declarations() {}

  static CelChecker checker(List<CelVarDecl> attributes) {
    return CelCompilerFactory.standardCelCheckerBuilder()
        .setOptions(Syntax.OPTIONS)
        .setStandardDeclarations(STANDARD)
        .addFunctionDeclarations(EQUALITIES)
        .addVarDeclarations(attributes)
        .addVarDeclarations(
            CelVarDecl.newVarDeclaration(Variables.ID, STRING),
            CelVarDecl.newVarDeclaration(Variables.ALL, MapType.create(STRING, DYN)))
        .build();
  }

  private static ImmutableList<CelFunctionDecl> equalities() {
    CelType any = TypeParamType.create("A");
    List<CelType> numbers = List.of(INT, UINT, DOUBLE);
    List<List<CelType>> pairs = new ArrayList<>(Lists.cartesianProduct(numbers, numbers));
    for (CelType type :
        List.of(
            BOOL,
            STRING,
            BYTES,
            TIMESTAMP,
            DURATION,
            ListType.create(any),
            MapType.create(any, DYN),
            TypeType.create(DYN))) {
      pairs.add(List.of(type, type));
    }
    List<List<CelType>> memberships = new ArrayList<>();
    pairs.forEach(pair -> memberships.add(List.of(pair.get(0), ListType.create(pair.get(1)))));
    memberships.add(List.of(any, MapType.create(any, DYN)));
    return ImmutableList.of(
        declare(Operator.EQUALS, pairs),
        declare(Operator.NOT_EQUALS, pairs),
        declare(Operator.IN, memberships));
  }

  private static CelFunctionDecl declare(Operator operator, List<List<CelType>> operands) {
    List<CelOverloadDecl> overloads = new ArrayList<>();
    for (List<CelType> types : operands) {
      overloads.add(
          CelOverloadDecl.newGlobalOverload(operator.name() + overloads.size(), BOOL, types));
    }
    return CelFunctionDecl.newFunctionDeclaration(operator.getFunction(), overloads);
  }
}
