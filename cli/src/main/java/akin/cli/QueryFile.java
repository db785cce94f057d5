package akin.cli;

import static com.google.common.base.Preconditions.checkArgument;

import akin.cli.files.FileOptions;
import akin.cli.files.Row;
import akin.cli.files.RowFile;
import akin.cli.output.Answers.Caption;
import akin.cli.output.Json;
import akin.v1.AttributeValue;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import akin.v1.FeatureValues;
import akin.v1.Item;
import akin.v1.Query;
import com.google.gson.JsonObject;
import io.grpc.StatusException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Iterator;

/** The queries in a file. A bad row ends them, since an answer left out would shift the others. */
final class QueryFile implements Iterator<Question>, Closeable {
  private final RowFile rows;
  private final Query template;
  private boolean several;

  QueryFile(Path file, FileOptions options, Subject subject) throws IOException, StatusException {
    FeatureSchema feature = subject.feature();
    template = subject.template();
    rows = new RowFile(file, options, feature);
    try {
      if (!rows.holdsItems()) {
        checkArgument(
            !feature.getName().isEmpty(),
            "%s has values of one feature; name it with --feature, or give several as JSON lines",
            file);
        rows.checkFits(feature, subject.collection());
      }
    } catch (IllegalArgumentException e) {
      rows.close();
      throw e;
    }
  }

  long count() {
    return rows.count();
  }

  @Override
  public boolean hasNext() {
    return rows.hasNext();
  }

  @Override
  public Question next() {
    Row row = rows.next();
    several = several || rows.hasNext();
    String culprit = row.place() + ": ";
    try {
      Item item = row.content().read();
      return new Question(query(item), caption(item), culprit);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(culprit + e.getMessage(), e);
    }
  }

  private Query query(Item item) {
    Query.Builder query = template.toBuilder();
    if (!rows.holdsItems()) {
      FeatureValue value = item.getFeatures(0);
      switch (value.getValueCase()) {
        case BITS -> query.setBits(value.getBits());
        case TEXT -> query.setText(value.getText());
        case GEOMETRY -> query.setGeometry(value.getGeometry());
        default -> query.setVector(value.getVector());
      }
    } else if (!item.getMedia().isEmpty()) {
      checkArgument(item.getFeaturesCount() == 0, "a query takes features or media, not both");
      query.setMedia(item.getMedia());
    } else if (item.getFeaturesCount() > 0) {
      query.setValues(FeatureValues.newBuilder().addAllFeatures(item.getFeaturesList()));
    } else {
      checkArgument(rows.hasOwnIds(), "it has no features, and --row-ids hides its id");
      query.setItemId(item.getId());
    }
    return query.build();
  }

  private Caption caption(Item item) {
    JsonObject keys = new JsonObject();
    keys.addProperty("query", item.getId());
    String heading = (rows.hasOwnIds() ? "" : "row ") + item.getId();
    AttributeValue label = item.getAttributesMap().get("label");
    if (label != null) {
      keys.add("label", Json.plain(label));
      heading += " (label " + Json.plain(label) + ")";
    }
    return new Caption(several ? heading : "", keys);
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
