package akin.cli.files;

import static akin.v1.FeatureKind.FEATURE_KIND_GEOMETRY;
import static com.google.common.base.Preconditions.checkArgument;

import akin.v1.Item;
import com.google.common.collect.AbstractIterator;
import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Reads GeoJSON: a FeatureCollection, one feature at a time, or a lone Feature or geometry. */
final class GeoJsonRows extends AbstractIterator<Row> {
  private static final TypeAdapter<JsonElement> TREES = new Gson().getAdapter(JsonElement.class);
  private static final String NOT_GEOJSON =
      "it is not a GeoJSON FeatureCollection, Feature or geometry; for items as \"akin get\" prints them, give --format jsonl";

  private final JsonReader json;
  private final FileOptions options;

  /** The members of the outermost object, but for its features. They may come in any order. */
  private final JsonObject members = new JsonObject();

  private boolean inFeatures;
  private boolean isCollection;
  private boolean ended;
  private long number;

  GeoJsonRows(Reader text, FileOptions options) throws IOException {
    this.json = new JsonReader(text);
    this.options = options;
    json.setStrictness(Strictness.STRICT);
    checkArgument(json.peek() == JsonToken.BEGIN_OBJECT, NOT_GEOJSON);
    json.beginObject();
  }

  @Override
  protected @Nullable Row computeNext() {
    try {
      JsonElement feature = ended ? null : nextFeature();
      return feature == null
          ? endOfData()
          : new Row(number, "feature " + number++, () -> item(feature));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private @Nullable JsonElement nextFeature() throws IOException {
    while (inFeatures || json.hasNext()) {
      if (!inFeatures) {
        readMember();
      } else if (json.hasNext()) {
        return TREES.read(json);
      } else {
        json.endArray();
        inFeatures = false;
      }
    }
    json.endObject();
    ended = true;
    checkArgument(members.has("type"), NOT_GEOJSON);
    checkArgument(json.peek() == JsonToken.END_DOCUMENT, NOT_GEOJSON);
    return isCollection ? null : members;
  }

  private void readMember() throws IOException {
    String name = json.nextName();
    if (name.equals("features") && json.peek() == JsonToken.BEGIN_ARRAY) {
      json.beginArray();
      inFeatures = true;
      isCollection = true;
    } else {
      members.add(name, TREES.read(json));
    }
  }

  private Item item(JsonElement element) {
    if (!(element instanceof JsonObject feature) || !feature.has("type")) {
      throw new IllegalArgumentException(NOT_GEOJSON);
    }
    boolean bare = feature.has("coordinates") || feature.has("geometries");
    if (!((bare ? feature : feature.get("geometry")) instanceof JsonObject geometry)) {
      throw new IllegalArgumentException("it has no geometry");
    }
    // Gson keeps the digits of each number, so the server reads what the file says.
    Item.Builder item = Parts.item(Parts.of(FEATURE_KIND_GEOMETRY, geometry.toString()));
    JsonObject properties =
        feature.get("properties") instanceof JsonObject given ? given : new JsonObject();
    properties
        .asMap()
        .forEach(
            (name, value) -> {
              if (!value.isJsonNull()) {
                item.putAttributes(name, Attributes.of(value));
              }
            });
    if (options.idProperty != null) {
      item.setId(id(properties, options.idProperty, "property"));
    } else if (options.featureIds) {
      item.setId(id(feature, "id", "member"));
    }
    return item.build();
  }

  private static String id(JsonObject owner, String name, String noun) {
    String id = owner.get(name) instanceof JsonPrimitive value ? value.getAsString() : "";
    checkArgument(!id.isEmpty(), "it has no %s \"%s\" to serve as its id", noun, name);
    return id;
  }
}
