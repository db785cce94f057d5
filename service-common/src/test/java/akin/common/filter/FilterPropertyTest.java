package akin.common.filter;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

import akin.engine.attribute.AttributeIndex;
import akin.engine.attribute.Attributes;
import akin.engine.attribute.Condition;
import akin.engine.attribute.Selection;
import akin.engine.file.FileKind;
import akin.engine.file.SectionWriter;
import akin.engine.search.Id;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelException;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the translation and the index to CEL, evaluating the whole expression for each item. */
// CEL makes an exception for each error, which costs far less on a thread with a short stack.
@Timeout(value = 10, unit = MINUTES, threadMode = SEPARATE_THREAD)
class FilterPropertyTest {
  private static final Cel STOCK =
      CelFactory.plannerCelBuilder().setStandardMacros(CelStandardMacro.STANDARD_MACROS).build();

  private interface Oracle {
    BiPredicate<Id, Attributes> of(String expression) throws CelException;
  }

  @TempDir Path folder;

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("akin.seeds", 4));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void plainValuesAgreeWithCelAsItComes(long seed) throws Exception {
    check(seed, new RandomFilters(seed, true), FilterPropertyTest::stock);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void awkwardValuesAgreeWithCelUnderExactComparisons(long seed) throws Exception {
    check(
        seed,
        new RandomFilters(~seed, false),
        expression -> {
          Program whole = new Program(Syntax.parse(expression));
          return (id, attributes) -> whole.yields(true, id, attributes);
        });
  }

  private void check(long seed, RandomFilters random, Oracle oracle) throws Exception {
    int size = new int[] {1, 20, 64, 260}[(int) (seed % 4)];
    List<Id> ids = new ArrayList<>();
    List<Attributes> items = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      ids.add(Id.of(random.text()));
      items.add(Attributes.of(random.item()));
    }
    try (SectionWriter out =
        new SectionWriter(folder.resolve("s"), FileKind.SEGMENT, new UUID(0, 0))) {
      AttributeIndex.write(out, size, items::get);
      for (int trial = 0; trial < 60; trial++) {
        String expression = random.expression();
        BiPredicate<Id, Attributes> truth = oracle.of(expression);
        int[] expected =
            IntStream.range(0, size).filter(i -> truth.test(ids.get(i), items.get(i))).toArray();
        Condition condition = Filters.compile(expression);
        for (AttributeIndex index : Arrays.asList(AttributeIndex.read(out), null)) {
          Selection selection = Selection.of(condition, index, size, ids::get, items::get);
          assertThat(IntStream.range(0, size).filter(selection::test).toArray())
              .as(expression)
              .isEqualTo(expected);
          assertThat(Arrays.stream(selection.matches()).sorted().toArray())
              .as(expression)
              .isEqualTo(expected);
          assertThat(selection.most()).as(expression).isBetween(expected.length, size);
        }
      }
    }
  }

  private static BiPredicate<Id, Attributes> stock(String expression) throws CelException {
    CelRuntime.Program program = STOCK.createProgram(STOCK.parse(expression).getAst());
    return (id, attributes) -> {
      Map<String, Object> variables = new HashMap<>(attributes.asMap());
      variables.put("id", id.toString());
      variables.put("attributes", attributes.asMap());
      try {
        return program.eval(variables).equals(true);
      } catch (CelEvaluationException e) {
        return false;
      }
    };
  }
}
