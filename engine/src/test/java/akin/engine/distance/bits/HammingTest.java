package akin.engine.distance.bits;

import static org.assertj.core.api.Assertions.assertThat;

import akin.engine.distance.Indexed;
import akin.engine.kit.DistanceCheck;
import akin.engine.value.Value;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("simd")
class HammingTest {
  private static final Hamming HAMMING = new Hamming();

  private final Random random = new Random(4);

  @ParameterizedTest
  @CsvSource({"1, 1", "1, 300", "3, 17", "4, 64", "7, 1025", "16, 2500", "33, 500", "1024, 70"})
  void keepsItsPromisesAtAnyWidth(int bytes, int rows) {
    List<Value> codes = clustered(bytes, rows, 9);
    List<Value> queries =
        List.of(noise(bytes), codes.getLast(), flipped(codes.getFirst(), 2), zeros(bytes));
    DistanceCheck.verify(HAMMING, codes, queries);
    Indexed indexed = new Indexed(HAMMING, codes);
    for (Value query : queries) {
      indexed.assertTight(query, row -> differing(query, codes.get(row)));
    }
  }

  @Test
  void findsEveryCopyOfOneCode() {
    Value code = noise(8);
    new Indexed(HAMMING, Collections.nCopies(3000, code)).assertTight(code, _ -> 0);
  }

  @Test
  void skipsMostOfClusteredCodes() {
    int bytes = 16;
    List<Value> codes = clustered(bytes, 40_000, 20);
    Indexed indexed = new Indexed(HAMMING, codes);
    for (int trial = 0; trial < 4; trial++) {
      Value query = flipped(codes.get(trial), 5);
      double[] truth = codes.stream().mapToDouble(code -> differing(query, code)).toArray();
      assertThat(indexed.search(query, 10, truth).siftedBytes).isLessThan(codes.size() * bytes / 3);
      indexed.search(query, 2000, truth);
    }
  }

  private List<Value> clustered(int bytes, int rows, int clusters) {
    List<Value> centres = Stream.generate(() -> noise(bytes)).limit(clusters).toList();
    return Stream.generate(() -> flipped(centres.get(random.nextInt(clusters)), random.nextInt(9)))
        .limit(rows)
        .toList();
  }

  private static Value zeros(int bytes) {
    return Value.wrap(new byte[bytes]);
  }

  private Value noise(int bytes) {
    byte[] code = new byte[bytes];
    random.nextBytes(code);
    return Value.wrap(code);
  }

  private Value flipped(Value value, int flips) {
    byte[] code = value.bytes().clone();
    for (int flip = 0; flip < flips; flip++) {
      code[random.nextInt(code.length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
    }
    return Value.wrap(code);
  }

  private static int differing(Value one, Value other) {
    BitSet bits = BitSet.valueOf(one.bytes());
    bits.xor(BitSet.valueOf(other.bytes()));
    return bits.cardinality();
  }
}
