package akin.engine.attribute;

import static org.assertj.core.api.Assertions.assertThat;

import akin.engine.value.Kind;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyOrderTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 30, 5000})
  void runsAreThoseOfASortedMap(int heapRows) {
    SplittableRandom random = new SplittableRandom(heapRows);
    List<Value> keys = new ArrayList<>();
    Map<byte[], List<Integer>> truth = new TreeMap<>(Arrays::compareUnsigned);
    for (int row = 0; row < 3000; row++) {
      byte[] key = new byte[random.nextInt(14)];
      for (int i = 0; i < key.length; i++) {
        key[i] = (byte) (random.nextInt(3) > 0 ? 0 : random.nextInt(-1, 2));
      }
      keys.add(Value.wrap(key));
      truth.computeIfAbsent(key, _ -> new ArrayList<>()).add(row);
    }

    try (Arena arena = Arena.ofConfined()) {
      KeyOrder order = new KeyOrder(Values.copyOf(Kind.STRING, keys), heapRows, arena);
      List<List<Integer>> runs = new ArrayList<>();
      for (int run = 0; run < order.runs(); run++) {
        runs.add(
            IntStream.range(order.start(run), order.start(run + 1)).mapToObj(order::row).toList());
      }
      assertThat(runs).isEqualTo(List.copyOf(truth.values()));
    }
  }
}
