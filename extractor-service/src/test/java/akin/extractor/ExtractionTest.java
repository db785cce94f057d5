package akin.extractor;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.common.Lifecycle;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.media.Content;
import akin.extractor.media.Media;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import com.google.common.base.Throwables;
import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.prometheus.client.cache.caffeine.CacheMetricsCollector;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExtractionTest {
  private record Failing(Throwable failure) implements Descriptor.OfPictures {
    @Override
    public FeatureSchema feature() {
      return FeatureSchema.getDefaultInstance();
    }

    @Override
    public List<FeatureValue> describe(Media media) {
      Throwables.throwIfUnchecked(failure);
      throw new AssertionError(failure);
    }
  }

  @Test
  void aFailingDescriptorBlamesTheFileUnlessItNamesAStatus() throws Exception {
    try (Lifecycle lifecycle = new Lifecycle();
        Content content = Content.of(ByteString.copyFromUtf8("words"))) {
      Extraction extraction = new Extraction(new CacheMetricsCollector(), lifecycle);
      Map.<Throwable, String>of(
              new ArithmeticException(),
              "INVALID_ARGUMENT: the extractor failed on it",
              new StackOverflowError(),
              "INVALID_ARGUMENT: the extractor failed on it",
              new OutOfMemoryError(),
              "INVALID_ARGUMENT: it is too large",
              Status.RESOURCE_EXHAUSTED.asRuntimeException(),
              "RESOURCE_EXHAUSTED")
          .forEach(
              (failure, message) ->
                  assertThatThrownBy(
                          () -> extraction.describe(content, List.of(new Failing(failure))))
                      .hasMessageStartingWith(message));
    }
  }
}
