package akin.router;

import akin.common.Errors;
import akin.common.Limits;
import akin.internal.v1.Clue;
import akin.internal.v1.ItemRecord;
import akin.internal.v1.PartRecord;
import akin.v1.Term;
import com.google.common.collect.Multimaps;
import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One example of a query: the parts that it has of each feature.
 *
 * @param label what errors call it
 * @param id that of a stored item, or empty
 * @param clues by feature, what the extractor made of media or a cue
 */
record Sample(String label, String id, List<PartRecord> parts, Map<Integer, Clue> clues) {
  static Sample of(ItemRecord item) {
    return new Sample(
        "item " + Errors.quote(item.getId()), item.getId(), item.getPartsList(), Map.of());
  }

  /** Takes evenly spread parts of each extracted feature, since each costs as much as a query. */
  static Sample thinned(KnownCollection collection, ItemRecord item) {
    ItemRecord.Builder thin = item.toBuilder().clearParts();
    Multimaps.asMap(Multimaps.index(item.getPartsList(), PartRecord::getFeature))
        .forEach(
            (feature, all) -> {
              boolean extracted = !collection.features().get(feature).getExtractor().isEmpty();
              int kept = extracted ? Math.min(all.size(), Limits.STORED_EXAMPLE_PARTS) : all.size();
              IntStream.range(0, kept)
                  .forEach(i -> thin.addParts(all.get((int) ((i + 0.5) * all.size() / kept))));
            });
    return of(thin.build());
  }

  static Sample of(List<PartRecord> parts) {
    return new Sample("the example", "", parts, Map.of());
  }

  /** Takes a clue for the feature at each position. */
  static Sample of(KnownCollection collection, List<Integer> positions, List<Clue> clues) {
    List<PartRecord> parts = new ArrayList<>();
    Map<Integer, Clue> byFeature = new HashMap<>();
    for (int i = 0; i < clues.size(); i++) {
      parts.addAll(Parts.encode(collection, positions.get(i), clues.get(i).getPartsList()));
      byFeature.put(positions.get(i), clues.get(i));
    }
    return new Sample("the example", "", parts, byFeature);
  }

  /** Returns the positions of its features, ascending. */
  List<Integer> features() {
    return parts.stream().map(PartRecord::getFeature).distinct().sorted().toList();
  }

  List<ByteString> values(int feature) {
    List<ByteString> values = new ArrayList<>();
    for (PartRecord part : parts) {
      if (part.getFeature() == feature) {
        values.add(part.getValue());
      }
    }
    return values;
  }

  /** Returns how far into a file the one part that stands for it begins, in seconds. */
  double lead(int feature) {
    Clue clue = clues.get(feature);
    return clue != null && clue.getPartsCount() == 1
        ? clue.getParts(0).getLocator().getSeconds()
        : 0;
  }

  /** Returns a term with this example's way to measure a feature, unless it has its own. */
  Term measure(int feature, Term given) {
    Clue clue = clues.get(feature);
    return clue == null || given.getCoordinateWeightsCount() + given.getMatrixCount() > 0
        ? given
        : given.toBuilder()
            .addAllCoordinateWeights(clue.getCoordinateWeightsList())
            .addAllMatrix(clue.getMatrixList())
            .build();
  }
}
