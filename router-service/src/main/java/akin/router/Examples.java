package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Calls;
import akin.internal.v1.InterpretRequest;
import akin.internal.v1.PartRecord;
import akin.v1.Cue;
import akin.v1.Example;
import akin.v1.FeatureValue;
import akin.v1.Feedback;
import akin.v1.Query;
import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Checks the examples of queries, and fetches or extracts their values. */
final class Examples {
  private static final int MAX_FEEDBACK = 64;

  /** Without feedback, the one example is the good one. */
  record Judged(List<Sample> good, List<Sample> bad) {
    /** Returns the ids of the stored ones. */
    List<String> ids() {
      List<String> ids = new ArrayList<>();
      Iterables.concat(good, bad).forEach(sample -> ids.add(sample.id()));
      ids.removeIf(String::isEmpty);
      return ids;
    }
  }

  private final Extractor extractor;
  private final ShardReads reads;

  @Inject
  Examples(Extractor extractor, ShardReads reads) {
    this.extractor = extractor;
    this.reads = reads;
  }

  /** Takes the positions of the features to compare; none if the example is to say. */
  Judged resolve(KnownCollection collection, Query query, List<Integer> features) {
    FeatureValue.Builder bare = FeatureValue.newBuilder();
    Example.Builder one = Example.newBuilder();
    switch (query.getExampleCase()) {
      case VECTOR -> bare.setVector(query.getVector());
      case BITS -> bare.setBits(query.getBits());
      case TEXT -> bare.setText(query.getText());
      case GEOMETRY -> bare.setGeometry(query.getGeometry());
      case ITEM_ID -> one.setItemId(query.getItemId());
      case MEDIA -> one.setMedia(query.getMedia());
      case VALUES -> one.setValues(query.getValues());
      case CUE -> {
        return new Judged(List.of(cued(collection, query.getCue(), features)), List.of());
      }
      case FEEDBACK -> {
        return judged(collection, query.getFeedback(), features);
      }
      case EXAMPLE_NOT_SET ->
          throw invalid("a query needs an example: a value, an item id or media");
    }
    if (bare.getValueCase() != FeatureValue.ValueCase.VALUE_NOT_SET) {
      if (features.size() > 1) {
        throw invalid("a sum of features needs a value of each: give values, an item id or media");
      }
      one.getValuesBuilder().addFeatures(bare);
    }
    return new Judged(List.of(sample(collection, one.build(), features)), List.of());
  }

  private Judged judged(KnownCollection collection, Feedback feedback, List<Integer> features) {
    if (feedback.getGoodCount() == 0) {
      throw invalid("feedback needs at least one good example");
    }
    if (feedback.getGoodCount() + feedback.getBadCount() > MAX_FEEDBACK) {
      throw invalid("feedback has a limit of %d examples", MAX_FEEDBACK);
    }
    Function<Example, Sample> resolve = example -> sample(collection, example, features);
    return new Judged(
        Calls.inParallel(feedback.getGoodList(), resolve),
        Calls.inParallel(feedback.getBadList(), resolve));
  }

  private Sample sample(KnownCollection collection, Example example, List<Integer> features) {
    return switch (example.getExampleCase()) {
      case ITEM_ID -> Sample.thinned(collection, reads.get(collection, example.getItemId()));
      case MEDIA -> {
        List<Integer> extracted = extracted(collection, features);
        yield interpreted(
            collection,
            InterpretRequest.newBuilder().setMedia(example.getMedia()),
            features.isEmpty() ? collection.usual(extracted) : extracted);
      }
      case VALUES -> {
        List<PartRecord> parts = new ArrayList<>();
        for (FeatureValue value : example.getValues().getFeaturesList()) {
          boolean implied = value.getName().isEmpty() && features.size() == 1;
          int position = implied ? features.getFirst() : collection.position(value.getName());
          parts.add(Parts.encode(collection, position, value));
        }
        yield Sample.of(parts);
      }
      case EXAMPLE_NOT_SET -> throw invalid("an example needs values, an item id or media");
    };
  }

  private Sample cued(KnownCollection collection, Cue cue, List<Integer> features) {
    String needs =
        switch (cue.getCueCase()) {
          case WORDS -> "the preset documents, or a model that reads words";
          case COLORS, PAINTING, SKETCH -> "the preset photos";
          case SHAPE -> "the preset shapes, or regions";
          case ARRANGEMENT, REGION -> "regions";
          case CUE_NOT_SET -> throw invalid("the cue is empty");
        };
    Sample sample =
        interpreted(
            collection, InterpretRequest.newBuilder().setCue(cue), extracted(collection, features));
    if (sample.parts().isEmpty()) {
      throw invalid(
          "%s of collection \"%s\" can be searched by %s; that takes a collection with %s",
          features.isEmpty() ? "no feature" : "none of those features",
          collection.name(),
          Ascii.toLowerCase(cue.getCueCase().name()),
          needs);
    }
    return sample;
  }

  private Sample interpreted(
      KnownCollection collection, InterpretRequest.Builder request, List<Integer> features) {
    return Sample.of(
        collection, features, extractor.interpret(request, collection.features(features)));
  }

  private static List<Integer> extracted(KnownCollection collection, List<Integer> features) {
    List<Integer> possible = collection.extractedFeatures();
    List<Integer> wanted =
        !features.isEmpty() ? features : possible.isEmpty() ? List.of(0) : possible;
    for (int feature : wanted) {
      if (!possible.contains(feature)) {
        throw invalid(
            "feature \"%s\" of collection \"%s\" is not computed from media; search it by value or by id",
            collection.feature(feature).name(), collection.name());
      }
    }
    return wanted;
  }
}
