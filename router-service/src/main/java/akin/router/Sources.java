package akin.router;

import static akin.common.Errors.invalid;

import akin.internal.v1.InterpretRequest;
import akin.internal.v1.ItemRecord;
import akin.router.locate.Layout;
import akin.router.locate.Placement;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import akin.v1.LocateRequest;
import akin.v1.LocateResponse;
import akin.v1.Query;
import akin.v1.Source;
import com.google.common.collect.Lists;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Finds the pictures that an example was cut from. Some of its keypoints vote for candidates
 * through the index; then all are matched with each candidate's own, and must agree on a place.
 */
final class Sources {
  private static final String EXTRACTOR = "dog-keypoints";
  private static final int MAX_K = 100;

  /** The search ends once this many candidates have proved to be no source. */
  private static final int PATIENCE = 8;

  /** Each keypoint votes for this many items at first, since few examples have more sources. */
  private static final int NEIGHBORS = 4;

  private final Catalog catalog;
  private final Extractor extractor;
  private final Votes votes;
  private final ShardReads reads;

  @Inject
  Sources(Catalog catalog, Extractor extractor, Votes votes, ShardReads reads) {
    this.catalog = catalog;
    this.extractor = extractor;
    this.votes = votes;
    this.reads = reads;
  }

  LocateResponse locate(LocateRequest request) {
    int k = (int) Extent.of(request.getK(), false, 0).limit();
    if (k > MAX_K) {
      throw invalid("k is %d, but the limit for sources is %d", k, MAX_K);
    }
    KnownCollection collection = catalog.current(request.getCollection());
    int feature = keypoints(collection);
    Query template =
        Query.newBuilder()
            .setFeature(collection.feature(feature).name())
            .setFilter(collection.checkedFilter(request.getFilter()))
            .build();
    List<FeatureValue> parts = extract(request, collection.features().get(feature));
    Layout example = Layout.of(parts);
    if (example.keypoints().size() < Placement.LEAST_SUPPORT) {
      return LocateResponse.getDefaultInstance();
    }
    // An item may have been deleted since the vote.
    Function<String, Optional<Source>> check =
        id -> reads.find(collection, id).flatMap(item -> check(example, collection, feature, item));
    List<Source> sources = best(k, votes.candidates(collection, template, parts, NEIGHBORS), check);
    if (sources.size() >= NEIGHBORS && sources.size() < k) {
      sources = best(k, votes.candidates(collection, template, parts, k + NEIGHBORS), check);
    }
    return LocateResponse.newBuilder().addAllSources(sources).build();
  }

  private static List<Source> best(
      int k, List<String> candidates, Function<String, Optional<Source>> check) {
    List<Source> sources = new ArrayList<>();
    for (int i = 0; i < Math.min(candidates.size(), Math.min(sources.size(), k) + PATIENCE); i++) {
      check.apply(candidates.get(i)).ifPresent(sources::add);
    }
    return sources.stream()
        .sorted(Comparator.comparingDouble(Source::getDistance))
        .limit(k)
        .toList();
  }

  private static int keypoints(KnownCollection collection) {
    int feature =
        Lists.transform(collection.features(), FeatureSchema::getExtractor).indexOf(EXTRACTOR);
    if (feature < 0) {
      throw invalid(
          "collection \"%s\" has no keypoints; add the pictures to a new one with --keypoints",
          collection.name());
    }
    return feature;
  }

  private List<FeatureValue> extract(LocateRequest request, FeatureSchema feature) {
    if (request.getMedia().isEmpty()) {
      throw invalid("give a picture to locate");
    }
    return extractor
        .interpret(InterpretRequest.newBuilder().setMedia(request.getMedia()), List.of(feature))
        .getFirst()
        .getPartsList();
  }

  private static Optional<Source> check(
      Layout example, KnownCollection collection, int feature, ItemRecord item) {
    Layout stored =
        Layout.of(
            item.getPartsList().stream()
                .filter(part -> part.getFeature() == feature)
                .map(part -> Parts.decode(collection, part))
                .toList());
    return Placement.of(example, stored)
        .map(
            found ->
                Source.newBuilder()
                    .setId(item.getId())
                    .setBox(found.box())
                    .setSupport(found.support())
                    .setDistance(1 - (double) found.support() / example.keypoints().size())
                    .build());
  }
}
