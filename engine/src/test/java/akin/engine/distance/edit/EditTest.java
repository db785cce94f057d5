package akin.engine.distance.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import akin.engine.distance.Indexed;
import akin.engine.distance.Probe;
import akin.engine.kit.DistanceCheck;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EditTest {
  private static final Edit EDIT = new Edit();

  /** Code points of one to four bytes. */
  private static final int[] MIXED = "aA\0\u007fé\u07ff\u0800中\uffff😀".codePoints().toArray();

  private final Random random = new Random(4);

  @ParameterizedTest
  @ValueSource(ints = {3, 70, 200, 1500})
  void agreesWithTheTableAtEveryLimit(int longest) {
    for (int trial = 0; trial < 20 + 3000 / longest; trial++) {
      int[] alphabet = trial % 2 == 0 ? MIXED : range('a', 2);
      Value query = string(alphabet, random.nextInt(longest + 1));
      Value row =
          trial % 3 == 0
              ? string(alphabet, random.nextInt(longest + 1))
              : edited(query, alphabet, random.nextInt(1 + longest / 3));
      int truth = table(query, row);
      Probe probe = EDIT.from(query);
      assertThat(probe.distanceTo(only(row), 0)).isEqualTo(truth);
      for (int limit : new int[] {0, truth / 2, truth - 1, truth, truth + 1, 2 * truth}) {
        assertThat(Math.min(probe.distanceWithin(only(row), 0, limit), limit + 1))
            .isEqualTo(Math.min(truth, limit + 1));
      }
    }
  }

  @Test
  void measuresLongStringsWhoseSymbolsAllDiffer() {
    int[] points = range(0x10000, 1 << 18);
    int[] fewer = IntStream.of(points).filter(point -> point % 500 != 0).toArray();
    EDIT.check(of(points));
    assertThat(EDIT.from(of(points)).distanceTo(only(of(fewer)), 0))
        .isEqualTo(points.length - fewer.length);
  }

  @Tag("simd")
  @ParameterizedTest
  @CsvSource({"97, 2, 1100, 9", "65, 58, 600, 14", "65, 20, 150, 150", "19968, 900, 100, 40"})
  void keepsItsPromises(int first, int symbols, int rows, int longest) {
    List<Value> strings = family(range(first, symbols), rows, longest);
    List<Value> queries = new ArrayList<>(List.of(Value.of(""), string(MIXED, 2 * longest)));
    for (int edits = 0; edits < 6; edits++) {
      queries.add(edited(strings.get(random.nextInt(rows)), MIXED, edits));
    }
    DistanceCheck.verify(EDIT, strings, queries);
  }

  @Tag("simd")
  @ParameterizedTest
  @CsvSource({"4, 700, 16", "31, 560, 12", "4, 400, 45"})
  void slicesGiveTheDistancesOfASmallAlphabet(int symbols, int rows, int longest) {
    int[] alphabet = range('A', symbols);
    List<Value> strings = family(alphabet, rows, longest);
    Indexed indexed = new Indexed(EDIT, strings);
    for (int edits = 0; edits < 5; edits++) {
      Value query = edited(strings.get(random.nextInt(rows)), alphabet, edits);
      indexed.assertTight(query, row -> table(query, strings.get(row)));
    }
  }

  @Test
  void boundsStringsThatAreTooLongToSlice() {
    int[] alphabet = range('A', 4);
    Value genome = string(alphabet, Slices.MAX_LENGTH + 50);
    List<Value> strings = family(alphabet, 40, 10);
    Stream.generate(() -> edited(genome, alphabet, 9)).limit(33).forEach(strings::add);
    DistanceCheck.verify(EDIT, strings, List.of(genome, strings.getFirst()));
  }

  @Test
  void refusesWhatIsNoString() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> EDIT.check(Value.wrap(new byte[] {'a', (byte) 0x80})))
        .withMessage("is not valid UTF-8");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> EDIT.check(Value.wrap(new byte[(1 << 20) + 1])))
        .withMessageContaining("the limit is 1048576");
  }

  /** Returns strings of which about half are copies or near copies of others. */
  private List<Value> family(int[] alphabet, int rows, int longest) {
    List<Value> strings = new ArrayList<>(List.of(Value.of("")));
    while (strings.size() < rows) {
      Value earlier = strings.get(random.nextInt(strings.size()));
      Value next =
          random.nextBoolean()
              ? string(alphabet, random.nextInt(longest + 1))
              : edited(earlier, alphabet, random.nextInt(3));
      if (CodePoints.of(next).length <= longest) {
        strings.add(next);
      }
    }
    return strings;
  }

  private Value string(int[] alphabet, int length) {
    return of(random.ints(length, 0, alphabet.length).map(i -> alphabet[i]).toArray());
  }

  private Value edited(Value value, int[] alphabet, int edits) {
    List<Integer> points = new ArrayList<>(value.text().codePoints().boxed().toList());
    for (int edit = 0; edit < edits; edit++) {
      int at = random.nextInt(points.size() + 1);
      int kind = random.nextInt(3);
      if (kind > 0 && at < points.size()) {
        points.remove(/* index */ at);
      }
      if (kind < 2) {
        points.add(at, alphabet[random.nextInt(alphabet.length)]);
      }
    }
    return of(points.stream().mapToInt(point -> point).toArray());
  }

  private static int[] range(int first, int count) {
    return IntStream.range(first, first + count).toArray();
  }

  private static Value of(int[] points) {
    return Value.of(new String(points, 0, points.length));
  }

  private static Values only(Value row) {
    return Values.copyOf(Kind.STRING, List.of(row));
  }

  /** The table of Wagner and Fischer. */
  private static int table(Value one, Value other) {
    int[] a = one.text().codePoints().toArray();
    int[] b = other.text().codePoints().toArray();
    int[] above = range(0, b.length + 1);
    for (int i = 1; i <= a.length; i++) {
      int[] row = new int[b.length + 1];
      row[0] = i;
      for (int j = 1; j <= b.length; j++) {
        int substitution = above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
        row[j] = Math.min(substitution, 1 + Math.min(above[j], row[j - 1]));
      }
      above = row;
    }
    return above[b.length];
  }
}
