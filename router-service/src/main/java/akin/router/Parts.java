package akin.router;

import static akin.common.Errors.invalid;
import static com.google.common.base.Preconditions.checkArgument;

import akin.common.Limits;
import akin.common.Wire;
import akin.engine.distance.geometry.Geometries;
import akin.engine.store.Feature;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import akin.internal.v1.PartRecord;
import akin.v1.FeatureValue;
import akin.v1.Locator;
import com.google.common.base.Ascii;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnsafeByteOperations;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/** Checks the values of features, and converts them between their public and their stored form. */
final class Parts {
  private Parts() {}

  /** Fails with INVALID_ARGUMENT unless the value suits the feature at a position. */
  private static Value checked(KnownCollection collection, int position, FeatureValue given) {
    Feature feature = collection.feature(position);
    FeatureValue.ValueCase expected = field(feature.kind());
    if (given.getValueCase() != expected) {
      throw invalid(
          "feature \"%s\" is of kind %s, so give its value as %s",
          feature.name(), feature.kind().label(), Ascii.toLowerCase(expected.name()));
    }
    try {
      Value value =
          switch (feature.kind()) {
            case VECTOR, SERIES -> Value.of(Wire.floats(given.getVector()));
            case BITS -> Value.wrap(given.getBits().toByteArray());
            case STRING -> Value.wrap(given.getTextBytes().toByteArray());
            case GEOMETRY -> Geometries.parse(given.getGeometry());
          };
      checkArgument(
          value.bytes().length <= Limits.ITEM_BYTES,
          "has %s bytes; the limit is %s MiB",
          value.bytes().length,
          Limits.ITEM_BYTES >> 20);
      collection.schema().check(position, value);
      return value;
    } catch (IllegalArgumentException e) {
      throw invalid(
          "the %s %s",
          feature.kind() == Kind.BITS ? "bit string" : feature.kind().label(), e.getMessage());
    }
  }

  private static FeatureValue.ValueCase field(Kind kind) {
    return switch (kind) {
      case VECTOR, SERIES -> FeatureValue.ValueCase.VECTOR;
      case BITS -> FeatureValue.ValueCase.BITS;
      case STRING -> FeatureValue.ValueCase.TEXT;
      case GEOMETRY -> FeatureValue.ValueCase.GEOMETRY;
    };
  }

  static PartRecord encode(KnownCollection collection, int position, FeatureValue given) {
    return PartRecord.newBuilder()
        .setFeature(position)
        .setValue(UnsafeByteOperations.unsafeWrap(checked(collection, position, given).bytes()))
        .setLocator(given.getLocator().toByteString())
        .build();
  }

  static List<PartRecord> encode(
      KnownCollection collection, int position, List<FeatureValue> given) {
    return given.stream().map(value -> encode(collection, position, value)).toList();
  }

  static FeatureValue decode(KnownCollection collection, PartRecord part) {
    Feature feature = collection.feature(part.getFeature());
    Value value = Value.wrap(part.getValue().toByteArray());
    FeatureValue.Builder message = FeatureValue.newBuilder().setName(feature.name());
    locator(part.getLocator().asReadOnlyByteBuffer()).ifPresent(message::setLocator);
    return (switch (feature.kind()) {
          case VECTOR, SERIES -> message.setVector(Wire.vector(value.floats()));
          case BITS -> message.setBits(part.getValue());
          case STRING -> message.setText(value.text());
          case GEOMETRY -> message.setGeometry(Geometries.format(value));
        })
        .build();
  }

  static Optional<Locator> locator(ByteBuffer stored) {
    try {
      return stored.hasRemaining()
          ? Optional.of(Locator.parseFrom(stored.duplicate()))
          : Optional.empty();
    } catch (InvalidProtocolBufferException e) {
      throw new UncheckedIOException(e);
    }
  }
}
