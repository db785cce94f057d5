package akin.extractor.media;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.drew.imaging.jpeg.JpegProcessingException;
import com.drew.imaging.jpeg.JpegSegmentData;
import com.drew.imaging.jpeg.JpegSegmentReader;
import com.drew.imaging.jpeg.JpegSegmentType;
import com.drew.lang.StreamReader;
import com.google.common.collect.Streams;
import com.google.common.primitives.Bytes;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** What a JPEG says before its first scan. */
final class JpegHeader {
  private static final List<JpegSegmentType> FRAMES =
      List.of(JpegSegmentType.SOF0, JpegSegmentType.SOF1, JpegSegmentType.SOF2);
  private static final String ICC = "ICC_PROFILE\0";
  private static final int ADOBE_TRANSFORM = 11;

  private final JpegSegmentData segments;
  private final Exif exif;
  private final List<Component> components = new ArrayList<>();
  private int width;
  private int height;

  /** A channel, with its blocks across and down in each coding unit, and its table of steps. */
  record Component(int id, int across, int down, int table) {}

  JpegHeader(Content content) throws IOException {
    try (InputStream in = new BufferedInputStream(content.open())) {
      segments = JpegSegmentReader.readSegments(new StreamReader(in), null);
    } catch (JpegProcessingException e) {
      throw new IOException(e.getMessage(), e);
    }
    exif = all(JpegSegmentType.APP1, "Exif").findFirst().map(Exif::ofBlock).orElse(Exif.NONE);
    FRAMES.stream().flatMap(type -> all(type, "\b")).findFirst().ifPresent(this::readFrame);
  }

  private void readFrame(byte[] segment) {
    ByteBuffer frame = ByteBuffer.wrap(segment).position(1);
    height = frame.getChar();
    width = frame.getChar();
    for (int count = frame.get(); count > 0; count--) {
      int id = frame.get();
      int sampling = frame.get();
      components.add(new Component(id, sampling >> 4 & 0xf, sampling & 0xf, frame.get()));
    }
  }

  private Stream<byte[]> all(JpegSegmentType type, String start) {
    return Streams.stream(segments.getSegments(type))
        .filter(
            bytes ->
                new String(bytes, 0, Math.min(bytes.length, start.length()), ISO_8859_1)
                    .equals(start));
  }

  /** Tells whether it is grey or YCbCr in 8 bits, with Huffman tables of its own. */
  boolean isUsual() {
    boolean rgb =
        (components.size() == 3 && components.getFirst().id == 'R')
            || all(JpegSegmentType.APPE, "Adobe")
                .anyMatch(adobe -> adobe.length > ADOBE_TRANSFORM && adobe[ADOBE_TRANSFORM] == 0);
    return segments.containsSegment(JpegSegmentType.DHT)
        && (components.size() == 1 || (components.size() == 3 && !rgb));
  }

  boolean isProgressive() {
    return segments.containsSegment(JpegSegmentType.SOF2);
  }

  int width() {
    return width;
  }

  int height() {
    return height;
  }

  List<Component> components() {
    return components;
  }

  Exif exif() {
    return exif;
  }

  /** A profile comes in pieces, each after its number and their count. */
  Profile profile() {
    return Profile.of(
        Bytes.concat(
            all(JpegSegmentType.APP2, ICC)
                .map(
                    piece ->
                        Arrays.copyOfRange(
                            piece, Math.min(ICC.length() + 2, piece.length), piece.length))
                .toArray(byte[][]::new)));
  }
}
