package akin.cli;

import akin.common.AttributeValues;
import akin.common.Wire;
import akin.engine.Question;
import akin.engine.distance.geometry.Geometries;
import akin.engine.search.Details;
import akin.engine.search.Neighbor;
import akin.engine.store.Feature;
import akin.engine.store.QuerySpec;
import akin.engine.store.Schema;
import akin.engine.store.StoredItem;
import akin.engine.value.Value;
import akin.v1.FeatureValue;
import akin.v1.Hit;
import akin.v1.Item;
import akin.v1.Locator;
import akin.v1.Query;
import akin.v1.Term;
import com.google.common.base.Strings;
import com.google.common.primitives.Doubles;
import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/**
 * Writes the items and questions of a corpus, and their right answers, in the public API's terms.
 */
record Messages(Schema schema) {
  Item item(StoredItem stored) {
    Item.Builder item =
        Item.newBuilder()
            .setId(stored.id().toString())
            .putAllAttributes(AttributeValues.toMessages(stored.attributes()));
    for (StoredItem.Part part : stored.parts()) {
      FeatureValue.Builder value = value(part.feature(), part.value());
      locator(ByteBuffer.wrap(part.locator())).ifPresent(value::setLocator);
      item.addFeatures(value);
    }
    return item.build();
  }

  private FeatureValue.Builder value(int position, Value value) {
    Feature feature = schema.features().get(position);
    FeatureValue.Builder message = FeatureValue.newBuilder().setName(feature.name());
    return switch (feature.kind()) {
      case VECTOR, SERIES -> message.setVector(Wire.vector(value.floats()));
      case BITS -> message.setBits(ByteString.copyFrom(value.bytes()));
      case STRING -> message.setText(value.text());
      case GEOMETRY -> message.setGeometry(Geometries.format(value));
    };
  }

  private static Optional<Locator> locator(ByteBuffer bytes) {
    return bytes.hasRemaining()
        ? Optional.of(Locator.newBuilder().setOffset(bytes.get(1)).build())
        : Optional.empty();
  }

  Query query(Question question) {
    QuerySpec spec = question.spec();
    Query.Builder query =
        Query.newBuilder()
            .setFilter(question.cel())
            .setGroupBy(Strings.nullToEmpty(spec.groupBy()))
            .setSubsequence(spec.subsequence());
    for (int i = 0; i < spec.terms().size(); i++) {
      QuerySpec.Term term = spec.terms().get(i);
      Feature feature = schema.features().get(term.feature());
      term.examples()
          .forEach(value -> query.getValuesBuilder().addFeatures(value(term.feature(), value)));
      Term.Builder message =
          query.addTermsBuilder().setFeature(feature.name()).setWeight(term.factor());
      List<Double> option = Doubles.asList(question.options().get(i));
      if (option.size() == feature.dimension()) {
        message.addAllCoordinateWeights(option);
      } else {
        message.addAllMatrix(option);
      }
    }
    return query.build();
  }

  Hit hit(Question question, Neighbor neighbor) {
    Details details = neighbor.details();
    List<Details.Match> matches =
        details.matches().isEmpty()
            ? List.of(new Details.Match(neighbor.distance(), ByteBuffer.allocate(0)))
            : details.matches();
    Hit.Builder hit = Api.hit(neighbor.id().toString(), neighbor.distance()).toBuilder();
    for (int i = 0; i < matches.size(); i++) {
      QuerySpec.Term term = question.spec().terms().get(i);
      akin.v1.Share.Builder share =
          hit.addSharesBuilder()
              .setFeature("f" + term.feature())
              .setDistance(matches.get(i).distance())
              .setWeight(term.factor())
              .setShare(term.factor() * matches.get(i).distance());
      locator(matches.get(i).locator()).ifPresent(share::setLocator);
      if (!hit.hasLocator() && share.hasLocator()) {
        hit.setLocator(share.getLocator());
      }
    }
    if (details.offset() >= 0) {
      hit.getLocatorBuilder().setOffset(details.offset());
    }
    if (details.group() != null) {
      hit.setGroup(AttributeValues.toMessage(details.group()));
    }
    return hit.build();
  }
}
