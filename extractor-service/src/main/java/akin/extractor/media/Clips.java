package akin.extractor.media;

import static akin.common.Errors.invalid;
import static java.nio.charset.StandardCharsets.US_ASCII;

import akin.extractor.media.Probe.Track;
import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;

/**
 * Takes frames from a video or an animation. A first pass lists its packets without decoding them,
 * since headers often lack the length or overstate it.
 */
final class Clips {
  /** Starts the lines of FFmpeg's log that give the time of a frame. */
  static final String TIME_MARK = "@";

  /** A decoder keeps up to 16 frames for reference. */
  private static final int BYTES_FOR_A_PIXEL = 40;

  private final DoubleStream.Builder all = DoubleStream.builder();
  private final DoubleStream.Builder keys = DoubleStream.builder();
  private double start = Double.POSITIVE_INFINITY;
  private double end = Double.NEGATIVE_INFINITY;

  private Clips() {}

  /** Takes a track, and the start of a graph of filters that gives its frames. */
  static void read(Content content, Track track, String source, boolean alpha, Frames frames)
      throws IOException {
    MediaLimits.checkFrame(track.width(), track.height());
    Clips packets = new Clips();
    long bytes = (long) track.width() * track.height() * BYTES_FOR_A_PIXEL;
    new Ffmpeg(content, 0, bytes)
        .probe(
            "-select_streams %d -of csv=p=0 -show_entries packet=pts_time,duration_time,flags"
                .formatted(track.index()),
            packets::list);
    Timeline timeline = new Timeline(packets.fromStart(packets.all), packets.end - packets.start);
    String skipped = "";
    if (timeline.isLong()) {
      // Key frames decode on their own, so a film takes seconds if it has enough of them.
      boolean enough = 2 * timeline.slotsWith(packets.fromStart(packets.keys)) >= timeline.slots();
      skipped = enough ? "-discard:v nokey -skip_frame:v nokey" : "-skip_frame:v noref";
    }
    String filters =
        "%sselect='%s',%s"
            .formatted(source, timeline.selection(), Pam.scaling(alpha, Timeline.SIDE));
    decode(new Ffmpeg(content, timeline.seconds(), bytes), skipped, filters, frames);
  }

  private void list(InputStream output) throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(output, US_ASCII));
    int count = 0;
    for (String line; (line = lines.readLine()) != null; ) {
      List<String> fields = Splitter.on(',').splitToList(line);
      if (fields.size() < 3 || fields.get(2).contains("D")) {
        continue;
      }
      if (++count > MediaLimits.FRAMES) {
        throw invalid(
            "it has over %,d frames, which is the limit; cut it in parts", MediaLimits.FRAMES);
      }
      // The packets of a bare stream have only their lengths.
      double time = Objects.requireNonNullElse(Doubles.tryParse(fields.get(0)), Math.max(end, 0));
      start = Math.min(start, time);
      end = Math.max(end, time + Objects.requireNonNullElse(Doubles.tryParse(fields.get(1)), 0.0));
      all.add(time);
      if (fields.get(2).contains("K")) {
        keys.add(time);
      }
    }
  }

  private double[] fromStart(DoubleStream.Builder times) {
    return times.build().map(time -> time - start).sorted().toArray();
  }

  private static void decode(Ffmpeg ffmpeg, String skipped, String filters, Frames frames)
      throws IOException {
    List<String> log =
        ffmpeg.convert(
            "-max_pixels " + MediaLimits.FRAME_PIXELS + " " + skipped,
            "-filter_complex %s -an -frames:v %d -fps_mode passthrough -enc_time_base 1/1000"
                    .formatted(filters, Timeline.MOST)
                + " -stats_enc_pre pipe:2 -stats_enc_pre_fmt %s{t} ".formatted(TIME_MARK)
                + Pam.OUTPUT,
            output -> {
              for (Still next; (next = Pam.read(output, Timeline.SIDE)) != null; ) {
                frames.add(0, next.picture());
              }
            });
    List<Double> times =
        log.stream()
            .filter(line -> line.startsWith(TIME_MARK))
            .map(line -> Double.valueOf(line.substring(TIME_MARK.length())))
            .toList();
    if (frames.isEmpty() || times.size() < frames.size()) {
      throw new IOException("no frame of it can be decoded");
    }
    for (int i = 0; i < frames.size(); i++) {
      frames.time(i, times.get(i));
    }
  }
}
