package akin.engine.attribute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AttributesTest {
  @Test
  void everyValueComesBack() {
    Map<String, Object> values = new HashMap<>();
    for (int shift = 0; shift < Long.SIZE; shift++) {
      values.put("a" + shift, 1L << shift);
      values.put("b" + shift, (1L << shift) - 1);
      values.put("c" + shift, -1L << shift);
      values.put("d" + shift, "é".repeat(shift * shift));
    }
    List<Object> others =
        List.of(
            -0.0, Double.NaN, 0.1, true, false, List.of(), List.of("b", "", "b", "😀".repeat(50)));
    others.forEach(value -> values.put("名".repeat(values.size() - 200), value));

    Attributes stored = Attributes.wrap(Attributes.of(values).bytes().clone());

    assertThat(stored.asMap()).isEqualTo(values);
    values.forEach((name, value) -> assertThat(stored.get(name)).isEqualTo(value));
    assertThat(stored.get("a")).isNull();
  }

  @Test
  void noneTakeNoBytes() {
    assertThat(Attributes.of(Map.of()).bytes()).isEmpty();
    assertThat(Attributes.wrap(new byte[0]).asMap()).isEmpty();
  }

  @Test
  void otherTypesAreRefusedByName() {
    for (Object value : List.of(3, List.of(3L))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Attributes.of(Map.of("year", value)))
          .withMessageContaining("year");
    }
  }
}
