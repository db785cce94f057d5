package akin.engine.store;

import com.google.common.collect.MapMaker;
import java.util.Map;

/**
 * Gives the stores of a node one schema object for a collection, and so one basis for a feature.
 */
public final class SchemaPool {
  private final Map<Long, Schema> schemas = new MapMaker().weakValues().makeMap();

  Schema intern(long collection, Schema schema) {
    return schemas.computeIfAbsent(collection, _ -> schema);
  }
}
