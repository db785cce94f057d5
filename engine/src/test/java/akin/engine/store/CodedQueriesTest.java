package akin.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import akin.engine.CursorContract;
import akin.engine.Question;
import akin.engine.attribute.Attributes;
import akin.engine.attribute.Condition;
import akin.engine.attribute.ValueSet;
import akin.engine.distance.Probe;
import akin.engine.filter.Batch;
import akin.engine.filter.FilterQuery;
import akin.engine.filter.Workspace;
import akin.engine.kernel.Layouts;
import akin.engine.search.Cutoff;
import akin.engine.search.Id;
import akin.engine.search.Rounds;
import akin.engine.search.Tolerance;
import akin.engine.search.Work;
import akin.engine.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The filter index under a mask of matches, and as the bounds of a sum. */
@Tag("simd")
class CodedQueriesTest {
  private static final int ROWS = 6001;
  private static final int DIMENSION = 20;

  private final SplittableRandom random = new SplittableRandom(5);

  /** A few lie far out, where the codes cannot follow. */
  private Value vector() {
    float[] vector = new float[DIMENSION];
    double size = random.nextInt(500) == 0 ? 30 : 1;
    for (int j = 0; j < DIMENSION; j++) {
      vector[j] = (float) (size * random.nextGaussian() / (1 + j));
    }
    return Value.of(vector);
  }

  @ParameterizedTest
  @ValueSource(strings = {"l2", "cosine", "dot"})
  void neitherLosesARow(String distance, @TempDir Path folder) throws Exception {
    Schema schema = Schema.of(new Feature("v", DIMENSION, distance));
    List<StoredItem> items = new ArrayList<>();
    for (int i = 0; i < ROWS; i++) {
      Attributes attributes = Attributes.of(Map.of("n", random.nextLong(100)));
      items.add(
          new StoredItem(
              Id.of("" + i), List.of(new StoredItem.Part(0, vector())), attributes, new byte[0]));
    }
    try (Store store = Store.open(folder, new SchemaPool())) {
      store.define(1, schema);
      store.upsert(1, items);
      store.flush();
      try (View view = store.view(1)) {
        for (int trial = 0; trial < 10; trial++) {
          Value query = vector();
          checkBounds(view.layers().getFirst().source().column(0), query);
          Question question = tenth(query);
          assertThat(
                  CursorContract.read(
                      new Rounds(
                          view.rank(new LocalQuery(question.spec())), null, Cutoff.NONE, 20, 20)))
              .isEqualTo(question.bruteForce(schema, items).subList(0, 20));
        }
      }
    }
  }

  private static Question tenth(Value query) {
    Condition filter = Condition.valueIn("n", ValueSet.below(10L, false));
    List<QuerySpec.Term> terms = List.of(new QuerySpec.Term(0, List.of(query), 1, null));
    return new Question(
        new QuerySpec(
            terms, filter, List.of(), null, false, SearchPlan.FILTER, Tolerance.EXACT, false),
        "",
        item -> (long) item.get("n") < 10,
        List.of());
  }

  private static void checkBounds(Column column, Value query) {
    float[] bounds = new float[Layouts.roundUp(ROWS, Long.SIZE)];
    FilterQuery coded = new FilterQuery(query.floats(), ROWS, new Batch(new Workspace(), 1));
    column
        .indexes()
        .filter()
        .over(column.values())
        .bounds(coded)
        .fill(bounds, new Work(Tolerance.EXACT));
    Probe probe = column.distance().from(query);
    assertThat(
            IntStream.range(0, ROWS)
                .filter(row -> bounds[row] > probe.distanceTo(column.values(), row)))
        .isEmpty();
  }
}
