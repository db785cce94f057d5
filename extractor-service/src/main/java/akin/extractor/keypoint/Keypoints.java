package akin.extractor.keypoint;

import akin.extractor.descriptor.Clues;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.media.Media;
import akin.extractor.media.Picture;
import akin.internal.v1.Clue;
import akin.v1.Box;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import boofcv.abst.distort.FDistort;
import boofcv.struct.image.GrayF32;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Up to 512 small patches of a picture, each in a box that is square in pixels and tells its place
 * and size. Any first few are spread over all places and sizes.
 */
public final class Keypoints implements Descriptor.OfPictures {
  private static final int MOST = 512;

  /** Every picture is brought to this area, so that a small crop shows its finest blobs too. */
  private static final double PIXELS = 384 * 256;

  /** The side of the cells within which blobs compete. */
  private static final int CELL = 48;

  private static final FeatureSchema FEATURE =
      FeatureSchema.newBuilder()
          .setName("keypoints")
          .setExtractor("dog-keypoints")
          .setExtractorVersion(1)
          .setDimension(Patches.DIMENSION)
          .setDistance("l2")
          .setScale(0.7)
          .build();

  private record Cell(int octave, int column, int row) {}

  private record Ranked(Blob blob, int rank) {}

  @Override
  public FeatureSchema feature() {
    return FEATURE;
  }

  @Override
  public List<FeatureValue> describe(Media media) {
    return media.kind() == Media.Kind.PICTURE ? describe(media.picture()) : List.of();
  }

  List<FeatureValue> describe(Picture picture) {
    GrayF32 grey = grey(picture);
    Patches patches = new Patches();
    List<FeatureValue> parts = new ArrayList<>();
    for (Blob blob : spread(Blobs.in(grey))) {
      parts.add(Clues.in(box(blob, grey), Clues.part(patches.describe(blob))));
    }
    return parts;
  }

  /** A blank picture is a fair question, so it gets one part, which has no box and no pattern. */
  @Override
  public Clue example(Media media) {
    List<FeatureValue> parts = describe(media);
    boolean blank = parts.isEmpty() && media.kind() == Media.Kind.PICTURE;
    return Clues.of(blank ? List.of(Clues.part(new float[Patches.DIMENSION])) : parts);
  }

  private static GrayF32 grey(Picture picture) {
    double factor = Math.sqrt(PIXELS / picture.pixels().length);
    int width = (int) Math.round(picture.width() * factor);
    int height = (int) Math.round(picture.height() * factor);
    // Means of areas would enlarge pixels into blocks, and interpolation would alias as it shrinks.
    Picture small = factor < 1 ? picture.resized(width, height) : picture;
    GrayF32 grey = new GrayF32(small.width(), small.height());
    grey.data = small.grey();
    if (factor <= 1) {
      return grey;
    }
    GrayF32 enlarged = new GrayF32(width, height);
    new FDistort(grey, enlarged).scaleExt().apply();
    return enlarged;
  }

  /** Takes the strongest of each cell and octave, then the second, so plain areas have a share. */
  private static List<Blob> spread(List<Blob> blobs) {
    Multiset<Cell> taken = HashMultiset.create();
    List<Ranked> ranked = new ArrayList<>();
    for (Blob blob :
        blobs.stream().sorted(Comparator.comparingDouble(Blob::strength).reversed()).toList()) {
      double side = (double) CELL / (1 << blob.octave());
      Cell cell = new Cell(blob.octave(), (int) (blob.x() / side), (int) (blob.y() / side));
      ranked.add(new Ranked(blob, taken.add(cell, 1)));
    }
    return ranked.stream()
        .sorted(Comparator.comparingInt(Ranked::rank))
        .limit(MOST)
        .map(Ranked::blob)
        .toList();
  }

  private static Box box(Blob blob, GrayF32 picture) {
    int pixel = 1 << blob.octave();
    double half = Blobs.MARGIN * blob.sigma() * pixel;
    return Box.newBuilder()
        .setX((float) ((blob.x() * pixel + 0.5 - half) / picture.width))
        .setY((float) ((blob.y() * pixel + 0.5 - half) / picture.height))
        .setWidth((float) (2 * half / picture.width))
        .setHeight((float) (2 * half / picture.height))
        .build();
  }
}
