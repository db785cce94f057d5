package akin.extractor.media;

import static akin.common.Errors.invalid;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import io.grpc.StatusRuntimeException;
import java.awt.Dimension;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What ffprobe finds in a file, under its own names. */
record Probe(Container format, List<Track> streams, List<Group> streamGroups) {
  private static final int MAX_BYTES = 4 << 20;
  private static final Set<String> ONLY_SOUND =
      Set.of("aac", "ac3", "aiff", "ape", "au", "caf", "dsf", "flac", "mp3", "w64", "wav", "wv");
  private static final Gson JSON =
      new GsonBuilder()
          .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
          .create();

  record Container(String formatName, double duration, @Nullable Map<String, String> tags) {}

  record Track(
      int index,
      @Nullable String codecName,
      int width,
      int height,
      @Nullable String pixFmt,
      int sampleRate,
      int nbFrames,
      Map<String, Integer> disposition,
      @Nullable String sampleAspectRatio,
      @Nullable List<SideData> sideDataList) {

    boolean is(String role) {
      return disposition.getOrDefault(role, 0) == 1;
    }

    /** Returns the name by which filters take it. */
    String label() {
      return "[0:" + index + "]";
    }

    boolean hasAlpha() {
      return pixFmt != null && pixFmt.matches("(yuva|ya|gbrap|pal8|rgba|bgra|argb|abgr).*");
    }

    /** Returns the size at which it shows: upright, and with square pixels. */
    Dimension shown() {
      List<String> aspect =
          Splitter.on(':').splitToList(sampleAspectRatio == null ? "1:1" : sampleAspectRatio);
      int wide =
          (int)
              Math.round(
                  width
                      * Double.parseDouble(aspect.getFirst())
                      / Double.parseDouble(aspect.getLast()));
      boolean sideways =
          sideDataList != null
              && sideDataList.stream().anyMatch(data -> Math.abs(data.rotation()) % 180 == 90);
      return sideways ? new Dimension(height, wide) : new Dimension(wide, height);
    }
  }

  record SideData(int rotation) {}

  /** Tracks that belong together, such as the tiles of a picture. */
  record Group(int index, Map<String, Integer> disposition, @Nullable List<Grid> components) {}

  record Grid(int width, int height) {}

  /** A whole picture, and the label by which filters take it. */
  record Layer(String label, int width, int height, boolean primary) {}

  static Probe of(Content content) {
    StringBuilder json = new StringBuilder();
    try {
      new Ffmpeg(content, 0, 0)
          .probe(
              "-max_pixels "
                  + MediaLimits.PIXELS
                  + " -of json=c=1 -show_entries format=format_name,duration"
                  + ":format_tags=major_brand,compatible_brands"
                  + ":stream=index,codec_name,width,height,pix_fmt,sample_rate,nb_frames,sample_aspect_ratio"
                  + ":stream_disposition=default,attached_pic,dependent"
                  + ":stream_side_data=rotation:stream_group=index:stream_group_disposition=default"
                  + ":stream_group_component=width,height",
              output -> json.append(new String(output.readNBytes(MAX_BYTES), UTF_8)));
    } catch (IOException e) {
      throw unknown();
    }
    return JSON.fromJson(json.toString(), Probe.class);
  }

  /** Judges by the container alone, since its tracks may be listed at the file's end. */
  static Set<Media.Kind> kindsOf(Content start, byte[] head) {
    String name = new Ffmpeg(start, 0, 0).container().orElseThrow(Probe::unknown);
    // MP4 and HEIF start with the length of a box that holds their brands.
    int length = Math.clamp(Ints.fromByteArray(head), 0, head.length);
    Map<String, String> brands = Map.of("brands", new String(head, 0, length, ISO_8859_1));
    if (new Probe(new Container(name, 0, brands), List.of(), List.of()).isPicture()) {
      return Set.of(Media.Kind.PICTURE);
    }
    return ONLY_SOUND.contains(name)
        ? Set.of(Media.Kind.SOUND)
        : Set.of(Media.Kind.SOUND, Media.Kind.VIDEO);
  }

  static StatusRuntimeException unknown() {
    return invalid("it is damaged, or not a picture, sound, video, PDF or text in a known format");
  }

  /** Returns the main track of pictures. Cover art is none. */
  Optional<Track> video() {
    return main(track -> track.width() > 0 && !track.is("attached_pic"));
  }

  /**
   * Returns the grids and the tracks that are no tiles, with the primary one first and then the
   * largest.
   */
  List<Layer> layers() {
    List<Layer> layers = new ArrayList<>();
    for (Group group : streamGroups) {
      for (Grid grid : Objects.requireNonNullElse(group.components(), List.<Grid>of())) {
        boolean primary = group.disposition().getOrDefault("default", 0) == 1;
        layers.add(new Layer("[0:g:" + group.index() + "]", grid.width(), grid.height(), primary));
      }
    }
    for (Track track : streams) {
      if (track.width() > 0 && !track.is("dependent")) {
        layers.add(new Layer(track.label(), track.width(), track.height(), track.is("default")));
      }
    }
    layers.sort(
        Comparator.comparing((Layer layer) -> !layer.primary())
            .thenComparingLong(layer -> (long) -layer.width() * layer.height()));
    return layers;
  }

  Optional<Track> audio() {
    return main(track -> track.sampleRate() > 0);
  }

  private Optional<Track> main(Predicate<Track> suitable) {
    return streams.stream()
        .filter(suitable)
        .max(
            Comparator.comparing((Track track) -> track.nbFrames() > 1)
                .thenComparing(track -> track.is("default")));
  }

  /** Returns the usual name of the format. */
  String name() {
    String name = format.formatName();
    String brands = format.tags() == null ? "" : String.join("", format.tags().values());
    if (name.startsWith("mov,")) {
      if (brands.matches("(?s)(.{4})*(avif|avis).*")) {
        return "avif";
      }
      if (brands.matches("(?s)(.{4})*(heic|heix|mif1|msf1).*")) {
        return "heic";
      }
      return brands.startsWith("qt") ? "mov" : "mp4";
    }
    return name.replaceFirst("(,.*|_pipe)$", "");
  }

  boolean isHeif() {
    return name().equals("heic") || name().equals("avif");
  }

  boolean isPicture() {
    return isOnePicture() || Set.of("avif", "heic", "gif", "apng").contains(name());
  }

  boolean isOnePicture() {
    return format.formatName().matches(".*_pipe|ico|fits")
        || (isHeif() && streams.stream().allMatch(track -> track.nbFrames() <= 1));
  }
}
