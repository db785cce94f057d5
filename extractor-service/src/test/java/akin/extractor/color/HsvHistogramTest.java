package akin.extractor.color;

import static org.assertj.core.api.Assertions.assertThat;

import akin.common.Wire;
import akin.engine.distance.Distance;
import akin.engine.distance.Probe;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import akin.engine.value.Values;
import akin.extractor.media.Picture;
import akin.v1.CollectionSchema;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HsvHistogramTest {
  @Test
  void similarColoursAreNearerThanOthers() {
    HsvHistogram descriptor = new HsvHistogram();
    Distance distance =
        Wire.schema(CollectionSchema.newBuilder().addFeatures(descriptor.feature()).build())
            .features()
            .getFirst()
            .distance();
    Probe red =
        distance.from(Value.of(descriptor.describe(new Picture(1, 1, new int[] {0xff0000}))));
    IntToDoubleFunction fromRed =
        rgb -> {
          Value histogram = Value.of(descriptor.describe(new Picture(1, 1, new int[] {rgb})));
          return red.distanceTo(Values.copyOf(Kind.VECTOR, List.of(histogram)), 0);
        };
    assertThat(
            IntStream.of(0xff0000, 0xff6000, 0xffff00, 0x00ffff)
                .mapToDouble(fromRed)
                .boxed()
                .toList())
        .isSorted()
        .doesNotHaveDuplicates();
  }
}
