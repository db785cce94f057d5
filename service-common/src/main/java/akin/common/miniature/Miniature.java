package akin.common.miniature;

import com.google.common.collect.Lists;
import com.google.common.primitives.Floats;
import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A picture, or the mean of a stretch of a clip, squeezed into a square. Values are from 0 to 255.
 * It is stored as the parts of a feature of bits.
 *
 * @param width that of the decoded picture, which is less than a large file's
 * @param seconds the time of the clip's last frame; 0 for a still picture
 * @param tints the planes Cb, Cr and alpha, and the deviation of luma over time
 */
public record Miniature(int width, int height, float seconds, Plane luma, List<Plane> tints) {
  /** The extractors whose features the search for duplicates reads. */
  public static final String EXTRACTOR = "miniature";

  public static final String FINGERPRINT_EXTRACTOR = "fingerprint";

  /** The version of both, since the router's limits depend on their values. */
  public static final int VERSION = 1;

  public static final int SIDE = 96;
  public static final int TINT_SIDE = 24;

  // Positions among the tints.
  public static final int BLUE = 0;
  public static final int RED = 1;
  public static final int MOTION = 3;

  private static final int TINTS = 4;

  /** The size and the time, and for each plane its least value, its step and its cells. */
  private static final int BYTES =
      3 * Integer.BYTES
          + (1 + TINTS) * 2 * Float.BYTES
          + SIDE * SIDE
          + TINTS * TINT_SIDE * TINT_SIDE;

  /** A part of a feature has at most 2 KiB of bits. */
  private static final int PARTS = 6;

  public static final int PART_BYTES = Math.ceilDiv(BYTES, PARTS);

  /** Returns the mean luma of the stretches of a clip, or that of a picture. */
  public static Plane meanLuma(List<Miniature> stretches) {
    return Plane.average(Lists.transform(stretches, Miniature::luma));
  }

  public Miniature turned(int turn) {
    return new Miniature(
        Plane.transposes(turn) ? height : width,
        Plane.transposes(turn) ? width : height,
        seconds,
        luma.turned(turn),
        tints.stream().map(tint -> tint.turned(turn)).toList());
  }

  public List<ByteString> toParts() {
    ByteBuffer bytes =
        ByteBuffer.allocate(PARTS * PART_BYTES).putInt(width).putInt(height).putFloat(seconds);
    write(luma, bytes);
    tints.forEach(tint -> write(tint, bytes));
    bytes.rewind();
    List<ByteString> parts = new ArrayList<>();
    while (bytes.hasRemaining()) {
      parts.add(ByteString.copyFrom(bytes, PART_BYTES));
    }
    return parts;
  }

  /** Returns the miniatures that some parts hold; none if a client has given too few or many. */
  public static List<Miniature> fromParts(List<ByteString> parts) {
    return parts.size() % PARTS != 0
        ? List.of()
        : Lists.partition(parts, PARTS).stream()
            .map(some -> read(ByteBuffer.wrap(ByteString.copyFrom(some).toByteArray())))
            .toList();
  }

  /** A byte spans the plane's own range, since small print on a page has only a few levels. */
  private static void write(Plane plane, ByteBuffer bytes) {
    float least = Floats.min(plane.values());
    float step = Math.max(plane.spread(), 1) / 255;
    bytes.putFloat(least).putFloat(step);
    for (float value : plane.values()) {
      bytes.put((byte) Math.round((value - least) / step));
    }
  }

  private static Miniature read(ByteBuffer bytes) {
    return new Miniature(
        bytes.getInt(),
        bytes.getInt(),
        bytes.getFloat(),
        read(SIDE, bytes),
        Stream.generate(() -> read(TINT_SIDE, bytes)).limit(TINTS).toList());
  }

  private static Plane read(int side, ByteBuffer bytes) {
    float least = bytes.getFloat();
    float step = bytes.getFloat();
    float[] values = new float[side * side];
    for (int i = 0; i < values.length; i++) {
      values[i] = least + step * Byte.toUnsignedInt(bytes.get());
    }
    return new Plane(side, side, values);
  }
}
