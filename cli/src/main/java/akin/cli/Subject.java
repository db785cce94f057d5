package akin.cli;

import static com.google.common.base.Preconditions.checkArgument;

import akin.v1.FeatureKind;
import akin.v1.FeatureSchema;
import akin.v1.Query;
import akin.v1.Term;
import com.google.common.collect.Lists;
import io.grpc.StatusException;
import java.util.List;

/** The collection and the feature that a search is about. */
record Subject(Client client, String collection, Query template) {
  /** Tells whether a text describes media, rather than being a value itself. */
  boolean readsWords() throws StatusException {
    return feature().getKind() != FeatureKind.FEATURE_KIND_STRING
        && features().stream().anyMatch(feature -> !feature.getExtractor().isEmpty());
  }

  private List<FeatureSchema> features() throws StatusException {
    return client.describe(collection).getCollection().getSchema().getFeaturesList();
  }

  /**
   * Returns the one feature that the query compares, which tells how to read its examples. It is
   * empty if the query leaves that open, or compares several.
   */
  FeatureSchema feature() throws StatusException {
    List<FeatureSchema> features = features();
    List<String> compared =
        template.getTermsCount() == 0
            ? List.of(template.getFeature())
            : template.getTermsList().stream()
                .filter(term -> !term.hasWeight() || term.getWeight() != 0)
                .map(Term::getFeature)
                .toList();
    if (compared.size() != 1 || compared.getFirst().isEmpty()) {
      return features.size() == 1 ? features.getFirst() : FeatureSchema.getDefaultInstance();
    }
    List<String> names = Lists.transform(features, FeatureSchema::getName);
    checkArgument(
        names.contains(compared.getFirst()),
        "collection \"%s\" has no feature \"%s\"; it has %s",
        collection,
        compared.getFirst(),
        String.join(", ", names));
    return features.get(names.indexOf(compared.getFirst()));
  }
}
