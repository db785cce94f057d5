package akin.extractor.media;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** What has been computed from one picture or file, so that descriptors can share it. */
final class Derived {
  private final Map<Object, Object> results = new HashMap<>();

  /** Unlike in {@code computeIfAbsent}, the work may itself derive something. */
  <T> T get(Object key, Class<T> type, Supplier<T> work) {
    Object result = results.get(key);
    if (result == null) {
      result = work.get();
      results.put(key, result);
    }
    return type.cast(result);
  }
}
