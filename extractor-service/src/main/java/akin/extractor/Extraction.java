package akin.extractor;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import akin.common.Lifecycle;
import akin.common.MediaFacts;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.media.Content;
import akin.extractor.media.Media;
import akin.internal.v1.Clue;
import akin.internal.v1.DescribeResponse;
import akin.internal.v1.InterpretRequest;
import akin.internal.v1.InterpretResponse;
import akin.v1.AttributeValue;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Ascii;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import io.grpc.Context;
import io.grpc.StatusRuntimeException;
import io.prometheus.client.cache.caffeine.CacheMetricsCollector;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs descriptors, and remembers the examples of queries by what they came from. */
@Singleton
final class Extraction {
  private static final Logger LOG = LoggerFactory.getLogger(Extraction.class);
  private static final long CACHE_BYTES = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 8);
  private static final int ENTRY_OVERHEAD = 256;

  private final Cache<HashCode, InterpretResponse> examples =
      Caffeine.newBuilder()
          .maximumWeight(CACHE_BYTES)
          .weigher(
              (HashCode _, InterpretResponse clues) -> ENTRY_OVERHEAD + clues.getSerializedSize())
          .recordStats()
          .build();

  private final Decoders describers = new Decoders("akin-describer-", "files");

  /** Queries have their own, so that they do not wait for long clips. */
  private final Decoders interpreters = new Decoders("akin-interpreter-", "examples");

  @Inject
  Extraction(CacheMetricsCollector cacheMetrics, Lifecycle lifecycle) {
    cacheMetrics.addCache("features", examples);
    lifecycle.add(describers);
    lifecycle.add(interpreters);
  }

  /** Fails if the start of a file shows that none of the descriptors will read it. */
  static void checkStart(Content start, List<Descriptor> descriptors) {
    Set<Media.Kind> kinds = new Media(start).possibleKinds();
    if (descriptors.stream().noneMatch(each -> kinds.stream().anyMatch(each::reads))) {
      throw invalid(
          "it is a %s, which none of the collection's features reads",
          kinds.stream()
              .sorted()
              .map(kind -> Ascii.toLowerCase(kind.name()))
              .collect(Collectors.joining(" or a ")));
    }
  }

  DescribeResponse describe(Content content, List<Descriptor> descriptors) {
    try {
      return describers.run(() -> describe(new Media(content), descriptors));
    } catch (StatusRuntimeException e) {
      throw e;
    } catch (OutOfMemoryError e) {
      throw Media.tooLarge();
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      // Any other status would stop a whole batch or folder at this file, each time.
      LOG.error("A file could not be described", e);
      throw invalid("the extractor failed on it unexpectedly; its log has the cause");
    }
  }

  private static DescribeResponse describe(Media media, List<Descriptor> descriptors) {
    DescribeResponse.Builder response = DescribeResponse.newBuilder();
    for (Descriptor descriptor : descriptors) {
      Errors.throwIfCancelled(Context.current());
      response.addFeaturesBuilder().addAllFeatures(descriptor.describe(media));
    }
    if (response.getFeaturesList().stream().allMatch(values -> values.getFeaturesCount() == 0)) {
      throw unsuitable(media);
    }
    return response
        .putAllAttributes(media.attributes())
        .putAttributes(
            MediaFacts.SHA256,
            AttributeValue.newBuilder().setText(media.content().sha256().toString()).build())
        .setThumbnail(media.thumbnail())
        .build();
  }

  InterpretResponse interpret(InterpretRequest request, List<Descriptor> descriptors) {
    HashCode key = Hashing.sha256().hashBytes(request.toByteArray());
    InterpretResponse response = examples.getIfPresent(key);
    if (response == null) {
      List<Clue> clues =
          interpreters.run(
              () ->
                  request.hasCue()
                      ? descriptors.stream().map(each -> each.interpret(request.getCue())).toList()
                      : example(request.getMedia(), descriptors));
      response = InterpretResponse.newBuilder().addAllClues(clues).build();
      examples.put(key, response);
    }
    return response;
  }

  private static List<Clue> example(ByteString bytes, List<Descriptor> descriptors) {
    try (Content content = Content.of(bytes)) {
      Media media = new Media(content);
      List<Clue> clues = descriptors.stream().map(each -> each.example(media)).toList();
      if (clues.stream().allMatch(clue -> clue.getPartsCount() == 0)) {
        throw unsuitable(media);
      }
      return clues;
    }
  }

  private static StatusRuntimeException unsuitable(Media media) {
    return invalid(
        "it is a %s (%s), in which the collection's features find nothing",
        Ascii.toLowerCase(media.kind().name()), media.format());
  }
}
