package akin.extractor;

import akin.common.Errors;
import akin.common.Lifecycle;
import akin.common.Wire;
import akin.internal.v1.ExtractResponse;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import io.grpc.Context;
import io.prometheus.client.cache.caffeine.CacheMetricsCollector;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Computes features, and remembers them by the content that they came from. */
@Singleton
final class Extraction {
  private static final long CACHE_BYTES = 64 << 20;
  private static final int ENTRY_OVERHEAD = 256;

  private record Key(HashCode content, List<Descriptor> descriptors) {}

  private final Cache<Key, ExtractResponse> cache =
      Caffeine.newBuilder()
          .maximumWeight(CACHE_BYTES)
          .weigher(
              (Key _, ExtractResponse features) -> ENTRY_OVERHEAD + features.getSerializedSize())
          .recordStats()
          .build();

  /**
   * A thread for each core bounds the memory of decoding, and keeps it off the threads of calls.
   */
  private final ExecutorService decoders =
      Executors.newFixedThreadPool(
          Runtime.getRuntime().availableProcessors(),
          Thread.ofPlatform().name("akin-decoder-", 0).daemon().factory());

  @Inject
  Extraction(CacheMetricsCollector cacheMetrics, Lifecycle lifecycle) {
    cacheMetrics.addCache("features", cache);
    lifecycle.add(decoders::shutdownNow);
  }

  ExtractResponse extract(ByteString media, List<Descriptor> descriptors)
      throws InterruptedException, ExecutionException {
    Key key = new Key(Hashing.sha256().hashBytes(media.asReadOnlyByteBuffer()), descriptors);
    ExtractResponse features = cache.getIfPresent(key);
    if (features == null) {
      features = decoders.submit(Context.current().wrap(() -> compute(media, descriptors))).get();
      cache.put(key, features);
    }
    return features;
  }

  private static ExtractResponse compute(ByteString media, List<Descriptor> descriptors) {
    Errors.throwIfCancelled(Context.current());
    int[] pixels = Pictures.decode(media);
    return ExtractResponse.newBuilder()
        .addAllVectors(
            descriptors.stream()
                .map(descriptor -> Wire.vector(descriptor.describe(pixels)))
                .toList())
        .build();
  }
}
