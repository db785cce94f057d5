package akin.router;

import akin.common.Errors;
import akin.internal.v1.ItemRecord;
import akin.internal.v1.PartRecord;
import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.List;

/**
 * One example of a query: the parts that it has of each feature.
 *
 * @param label what errors call it
 * @param id that of a stored item, or empty
 */
record Sample(String label, String id, List<PartRecord> parts) {
  static Sample of(ItemRecord item) {
    return new Sample("item " + Errors.quote(item.getId()), item.getId(), item.getPartsList());
  }

  static Sample of(List<PartRecord> parts) {
    return new Sample("the example", "", parts);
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
}
