package akin.engine.attribute;

import static akin.engine.attribute.Condition.all;
import static akin.engine.attribute.Condition.any;
import static akin.engine.attribute.Condition.hasWord;
import static akin.engine.attribute.Condition.lacksWord;
import static akin.engine.attribute.Condition.valueIn;
import static org.assertj.core.api.Assertions.assertThat;

import akin.engine.file.FileKind;
import akin.engine.file.SectionWriter;
import akin.engine.search.Id;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The layouts that only large segments have, and the size. FilterPropertyTest has awkward values.
 */
class AttributeIndexTest {
  private SectionWriter out;
  private Attributes[] items;
  private final List<Integer> read = new ArrayList<>();

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    out = new SectionWriter(folder.resolve("segment"), FileKind.SEGMENT, new UUID(0, 0));
  }

  @AfterEach
  void close() throws IOException {
    out.close();
  }

  @Test
  void aLargeSegmentIsAnsweredWithoutReadingItems() throws IOException {
    int size = 70_001;
    fill(
        size,
        i -> {
          Map<String, Object> item = new HashMap<>();
          item.put("serial", (long) (size - i));
          item.put("tags", i % 5000 == 7 ? List.of("rare") : List.of("all", "t" + i % 200, "all"));
          if (i % 100 == 0 || i < 300) {
            item.put("few", i / 2.0);
          }
          if (i % 9000 != 1) {
            item.put("most", i % 3 == 0);
          }
          return item;
        });
    // The budget lets some attributes share a pass, and not all.
    new IndexWriter(size, i -> items[i], 2 << 20).write(out);

    Condition over = valueIn("serial", ValueSet.above(100.5, true));
    Condition under = valueIn("serial", ValueSet.below(200L, false));
    assertCounted(all(List.of(over, under)), i -> size - i > 100 && size - i < 200);
    assertCounted(
        valueIn("serial", ValueSet.of(List.of(1L, 5.0, 70_000L))),
        i -> size - i == 1 || size - i == 5 || size - i == 70_000);
    assertCounted(
        valueIn("few", ValueSet.above(100L, false)), i -> i > 200 && (i % 100 == 0 || i < 300));
    assertCounted(valueIn("few", ValueSet.ABSENT), i -> i % 100 != 0 && i >= 300);
    assertCounted(valueIn("most", ValueSet.ABSENT), i -> i % 9000 == 1);
    assertCounted(valueIn("none", ValueSet.PRESENT), _ -> false);
    assertCounted(hasWord("tags", "all"), i -> i % 5000 != 7);
    assertCounted(lacksWord("tags", "all"), i -> i % 5000 == 7);
    assertCounted(hasWord("tags", "t9"), i -> i % 200 == 9);
    assertCounted(lacksWord("tags", "t9"), i -> i % 200 != 9);
    assertSelects(
        any(List.of(hasWord("tags", "rare"), valueIn("serial", ValueSet.above(69_990L, false)))),
        i -> i % 5000 == 7 || size - i > 69_990);
    assertThat(read).isEmpty();
  }

  @Test
  void anOpaquePartMeetsOnlyWhatTheIndexLeaves() throws IOException {
    fill(1000, i -> Map.of("a", i % 10L, "b", i % 7L));
    AttributeIndex.write(out, items.length, i -> items[i]);
    Condition condition =
        all(
            List.of(
                Condition.opaque((id, _) -> id.toString().startsWith("1")),
                valueIn("a", ValueSet.of(List.of(3L))),
                valueIn("b", ValueSet.of(List.of(2L)))));

    assertThat(select(condition).matches()).containsExactly(163);
    assertThat(read).doesNotHaveDuplicates().allMatch(i -> i % 10 == 3 && i % 7 == 2);
  }

  @Test
  void theSizeFollowsTheValuesPresent() throws IOException {
    fill(50_000, i -> Map.of("name" + i % 1024, (long) i));
    AttributeIndex.write(out, items.length, i -> items[i]);

    assertThat(out.get(AttributeIndex.SECTION).byteSize()).isLessThan(40L * items.length);
  }

  @Test
  void longTextsAreCutAndReadOnlyWhereTheirStartsTie() throws IOException {
    IntFunction<String> text = i -> i % 10 + "x".repeat(5000) + i;
    fill(100, i -> Map.of("text", text.apply(i), "tags", List.of(text.apply(i))));
    AttributeIndex.write(out, items.length, i -> items[i]);

    assertThat(out.get(AttributeIndex.SECTION).byteSize()).isLessThan(5000);
    assertSelects(
        valueIn("text", ValueSet.above(text.apply(53), true)),
        i -> text.apply(i).compareTo(text.apply(53)) >= 0);
    assertSelects(hasWord("tags", text.apply(53)), i -> i == 53);
    assertSelects(lacksWord("tags", text.apply(53)), i -> i != 53);
    assertThat(read).allMatch(i -> i % 10 == 3);
  }

  @Test
  void itemsWithoutAttributesHaveNoIndex() throws IOException {
    AttributeIndex.write(out, 10, _ -> Attributes.EMPTY);

    assertThat(AttributeIndex.read(out)).isNull();
  }

  private void fill(int size, IntFunction<Map<String, Object>> item) {
    items = IntStream.range(0, size).mapToObj(item).map(Attributes::of).toArray(Attributes[]::new);
  }

  private Selection select(Condition condition) {
    return Selection.of(
        condition,
        AttributeIndex.read(out),
        items.length,
        i -> Id.of(Integer.toString(i)),
        i -> {
          read.add(i);
          return items[i];
        });
  }

  private void assertCounted(Condition condition, IntPredicate truth) {
    assertSelects(condition, truth);
    assertThat(select(condition).most()).isEqualTo(passing(truth).length);
  }

  private void assertSelects(Condition condition, IntPredicate truth) {
    Selection selection = select(condition);
    int[] expected = passing(truth);
    int[] matches = selection.matches();
    Arrays.sort(matches);
    assertThat(matches).isEqualTo(expected);
    assertThat(passing(selection::test)).isEqualTo(expected);
    assertThat(selection.most()).isBetween(expected.length, items.length);
  }

  private int[] passing(IntPredicate test) {
    return IntStream.range(0, items.length).filter(test).toArray();
  }
}
