package akin.cli.output;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import akin.v1.AttributeSchema;
import akin.v1.CollectionSchema;
import akin.v1.FeatureSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** Describes schemas for people. */
public final class SchemaText {
  private SchemaText() {}

  /** Returns words such as "vector (2 dimensions, l2), gene (string, edit)". */
  public static String features(CollectionSchema schema) {
    return schema.getFeaturesList().stream().map(SchemaText::feature).collect(joining(", "));
  }

  public static String feature(FeatureSchema feature) {
    List<String> facts = new ArrayList<>();
    String kind = Text.label(feature.getKind());
    switch (feature.getKind()) {
      case FEATURE_KIND_VECTOR -> facts.add(Text.count(feature.getDimension(), "dimension"));
      case FEATURE_KIND_BITS -> facts.add(Text.count(feature.getDimension(), "bit"));
      default -> {
        if (!kind.equals(feature.getName()) && !kind.equals(feature.getDistance())) {
          facts.add(kind);
        }
        if (feature.getDimension() > 1) {
          facts.add(Text.count(feature.getDimension(), "channel"));
        }
      }
    }
    facts.add(feature.getDistance());
    if (feature.getNormalize()) {
      facts.add("normalised");
    }
    if (!feature.getFilter().isEmpty()) {
      facts.add("filter " + feature.getFilter());
    }
    if (feature.getLsh()) {
      facts.add("lsh");
    }
    if (feature.getScale() != 0 && feature.getScale() != 1) {
      facts.add("scale " + feature.getScale());
    }
    return Text.printable(feature.getName() + " (" + String.join(", ", facts) + ")");
  }

  /** Returns words such as "price (integer or number), tags (keywords)". */
  public static String attributes(CollectionSchema schema) {
    return schema.getAttributesList().stream()
        .collect(
            groupingBy(
                AttributeSchema::getName,
                TreeMap::new,
                mapping(attribute -> Text.label(attribute.getType()), joining(" or "))))
        .entrySet()
        .stream()
        .map(entry -> Text.printable(entry.getKey()) + " (" + entry.getValue() + ")")
        .collect(joining(", "));
  }
}
