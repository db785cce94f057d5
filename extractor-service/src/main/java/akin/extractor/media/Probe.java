package akin.extractor.media;

import static akin.common.Errors.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What ffprobe finds in a file, under its own names. */
record Probe(Container format, List<Track> streams, List<Group> streamGroups) {
  private static final int MAX_BYTES = 4 << 20;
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
      @Nullable Map<String, String> tags,
      @Nullable List<SideData> sideDataList) {

    boolean is(String role) {
      return disposition.getOrDefault(role, 0) == 1;
    }

    boolean hasAlpha() {
      return pixFmt != null && pixFmt.matches("(yuva|ya|gbrap|pal8|rgba|bgra|argb|abgr).*");
    }

    boolean isSideways() {
      return sideDataList != null
          && sideDataList.stream().anyMatch(data -> Math.abs(data.rotation()) % 180 == 90);
    }
  }

  record SideData(int rotation) {}

  record Group(int index) {}

  static Probe of(Content content) {
    StringBuilder json = new StringBuilder();
    try {
      new Ffmpeg(content, 0)
          .probe(
              "-max_pixels "
                  + MediaLimits.PIXELS
                  + " -of json=c=1 -show_entries format=format_name,duration"
                  + ":format_tags=major_brand,compatible_brands"
                  + ":stream=index,codec_name,width,height,pix_fmt,sample_rate,nb_frames"
                  + ":stream_disposition=default,attached_pic:stream_tags=title"
                  + ":stream_side_data=rotation:stream_group=index",
              output -> json.append(new String(output.readNBytes(MAX_BYTES), UTF_8)));
    } catch (IOException e) {
      throw unknown();
    }
    return JSON.fromJson(json.toString(), Probe.class);
  }

  static StatusRuntimeException unknown() {
    return invalid("it is damaged, or not a picture, sound, video, PDF or text in a known format");
  }

  /** Returns the main track of pictures. Cover art is none. */
  Optional<Track> video() {
    return main(track -> track.width() > 0 && !track.is("attached_pic"));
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

  boolean isPicture() {
    return format.formatName().endsWith("_pipe")
        || Set.of("avif", "heic", "gif", "apng", "ico", "fits").contains(name());
  }
}
