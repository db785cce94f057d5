package akin.extractor.model;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/** One JSON file of a model. A file that is absent has no values. */
record Config(String file, JsonElement root) {
  static Config read(Path folder, String file) {
    Path path = folder.resolve(file);
    try {
      return new Config(
          file,
          Files.exists(path) ? JsonParser.parseString(Files.readString(path)) : new JsonObject());
    } catch (IOException | JsonParseException e) {
      throw new BadModel("its %s cannot be read as JSON", file);
    }
  }

  /** Takes a path of keys with dots between them. */
  <T> Optional<T> get(String path, Function<JsonElement, T> type) {
    JsonElement value = root;
    for (String key : path.split("\\.", -1)) {
      value = value instanceof JsonObject object ? object.get(key) : null;
    }
    try {
      return value == null || value.isJsonNull()
          ? Optional.empty()
          : Optional.of(type.apply(value));
    } catch (IllegalStateException | UnsupportedOperationException | NumberFormatException e) {
      throw new BadModel("its %s has a bad value for %s", file, path);
    }
  }

  Optional<Double> number(String path) {
    return get(path, JsonElement::getAsDouble);
  }

  Optional<String> text(String path) {
    return get(path, JsonElement::getAsString);
  }

  boolean flag(String path, boolean usual) {
    return get(path, JsonElement::getAsBoolean).orElse(usual);
  }
}
