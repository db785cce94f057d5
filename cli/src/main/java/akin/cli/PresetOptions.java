package akin.cli;

import static com.google.common.base.Preconditions.checkArgument;

import akin.v1.Collection;
import akin.v1.CreateCollectionRequest;
import akin.v1.PresetExtras;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that add to a preset. */
final class PresetOptions {
  static final String PRESETS = "photos, shapes, textures, audio, video or documents";

  private static final Map<String, String> BY_TYPE =
      Map.of(
          "image",
          "photos",
          "audio",
          "audio",
          "video",
          "video",
          "text",
          "documents",
          "application/pdf",
          "documents");

  @Option(
      names = "--regions",
      description = "Also stores regions, for search --arrangement, --region and --shape.")
  boolean regions;

  @Option(names = "--keypoints", description = "Also stores local descriptors, for locate.")
  boolean keypoints;

  @Option(
      names = "--model",
      paramLabel = "MODEL",
      description =
          "Also stores the embeddings of a model: a Hugging Face name, or a folder in the server's --models.")
  String model = "";

  PresetExtras extras() {
    return PresetExtras.newBuilder()
        .setRegions(regions)
        .setKeypoints(keypoints)
        .setModel(model)
        .build();
  }

  CreateCollectionRequest request(String name, String preset) {
    return CreateCollectionRequest.newBuilder()
        .setName(name)
        .setPreset(preset)
        .setExtras(extras())
        .build();
  }

  /** Fails unless an existing collection has all that is asked for. */
  void check(Collection collection, @Nullable String preset) {
    PresetExtras has = collection.getExtras();
    String lacking =
        preset != null && !preset.equals(collection.getPreset())
            ? "--preset " + preset
            : regions && !has.getRegions()
                ? "--regions"
                : keypoints && !has.getKeypoints()
                    ? "--keypoints"
                    : !model.isEmpty() && !model.equals(has.getModel()) ? "--model " + model : "";
    checkArgument(
        lacking.isEmpty(),
        "collection \"%s\" was made without %s, and its features cannot change; choose another name, or drop it first",
        collection.getName(),
        lacking);
  }

  /** Returns the preset that suits most of the files, to judge by their names. */
  static String guess(Set<Path> files) throws IOException {
    Map<String, Integer> votes = new LinkedHashMap<>(Map.of("photos", 0));
    for (Path file : files) {
      String type = Objects.requireNonNullElse(Files.probeContentType(file), "");
      String preset = BY_TYPE.getOrDefault(type, BY_TYPE.get(type.split("/", 2)[0]));
      if (preset != null) {
        votes.merge(preset, 1, Integer::sum);
      }
    }
    // Pictures and sounds often have a note or a label beside each.
    votes.computeIfPresent("documents", (_, count) -> Math.ceilDiv(count, 2));
    return Collections.max(votes.entrySet(), Map.Entry.comparingByValue()).getKey();
  }
}
