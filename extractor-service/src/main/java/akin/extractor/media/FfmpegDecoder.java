package akin.extractor.media;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import akin.extractor.media.Probe.Layer;
import akin.extractor.media.Probe.Track;
import java.awt.Dimension;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/** Decodes sounds, videos, and the pictures that only FFmpeg knows. */
final class FfmpegDecoder implements Decoder {
  private static final int BLOCK = Media.SAMPLE_RATE;

  private final Content content;
  private final Probe probe;

  FfmpegDecoder(Content content) {
    this.content = content;
    this.probe = Probe.of(content);
    if (probe.video().isEmpty() && probe.audio().isEmpty()) {
      throw Probe.unknown();
    }
    MediaLimits.checkLength(probe.format().duration());
  }

  @Override
  public String format() {
    return probe.name();
  }

  @Override
  public Media.Kind kind() {
    if (probe.video().isEmpty()) {
      return Media.Kind.SOUND;
    }
    return probe.isPicture() ? Media.Kind.PICTURE : Media.Kind.VIDEO;
  }

  @Override
  public Exif exif() {
    return probe.isHeif() ? Exif.ofFile(content) : Exif.NONE;
  }

  @Override
  public Still still() throws IOException {
    if (probe.video().isEmpty()) {
      return Decoder.super.still();
    }
    Heif heif = probe.isHeif() ? Heif.of(content) : Heif.NONE;
    List<Layer> layers = probe.layers();
    Layer main = layers.getFirst();
    // HEIF keeps alpha as a second picture of the same size.
    Optional<Layer> mask =
        layers.stream()
            .filter(layer -> heif.hasAlpha() && !layer.primary())
            .filter(layer -> layer.width() == main.width() && layer.height() == main.height())
            .findFirst();
    String source =
        mask.map(layer -> Heif.masked(main.label(), layer.label())).orElse(main.label());
    boolean alpha = mask.isPresent() || probe.video().get().hasAlpha();
    return heif.profile().apply(Pam.still(content, "", source, main.width(), main.height(), alpha));
  }

  @Override
  public void frames(Frames frames) throws IOException {
    Track track = probe.video().orElse(null);
    if (track == null || probe.isOnePicture()) {
      return;
    }
    boolean masked = probe.isHeif() && Heif.of(content).hasAlpha();
    Optional<Track> mask =
        probe.streams().stream()
            .filter(
                other ->
                    masked
                        && other.index() != track.index()
                        && other.nbFrames() == track.nbFrames())
            .findFirst();
    String source =
        mask.map(other -> Heif.masked(track.label(), other.label())).orElse(track.label());
    Clips.read(content, track, source, mask.isPresent() || track.hasAlpha(), frames);
  }

  @Override
  public Optional<Dimension> frameSize() {
    return probe.video().map(Track::shown);
  }

  @Override
  public OptionalDouble seconds() {
    return probe.isPicture() || probe.format().duration() <= 0
        ? OptionalDouble.empty()
        : OptionalDouble.of(probe.format().duration());
  }

  @Override
  public void listen(Consumer<float[]> listener) throws IOException {
    if (probe.audio().isEmpty()) {
      return;
    }
    // The sound of a video may start late or have gaps, and must keep the time of its frames.
    String options =
        "-map 0:%d -af aresample=%d:ochl=mono:rematrix_maxval=1%s -flush_packets 0 -f f32le"
            .formatted(
                probe.audio().get().index(),
                Media.SAMPLE_RATE,
                kind() == Media.Kind.VIDEO ? ":async=1:first_pts=0" : "");
    var _ =
        new Ffmpeg(content, probe.format().duration(), 0)
            .convert("", options, output -> play(output, listener));
  }

  private static void play(InputStream output, Consumer<float[]> listener) throws IOException {
    byte[] bytes = new byte[BLOCK * Float.BYTES];
    long played = 0;
    for (int count; (count = output.readNBytes(bytes, 0, bytes.length) / Float.BYTES) > 0; ) {
      float[] block = new float[count];
      ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).asFloatBuffer().get(block);
      for (int i = 0; i < count; i++) {
        block[i] = Float.isNaN(block[i]) ? 0 : Math.clamp(block[i], -1f, 1f);
      }
      played += count;
      MediaLimits.checkLength((double) played / Media.SAMPLE_RATE);
      listener.accept(block);
    }
  }
}
