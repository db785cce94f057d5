package akin.extractor.region;

import akin.extractor.color.ColorNames;
import akin.extractor.media.ColorSpaces;
import java.util.Optional;

/** The traits of a region's colour and size: as it has them, and as words ask for them. */
final class Look {
  static final int DIMENSION = Codebook.FAMILIES.size() + 2 * 3 + 2;

  /** Shares of the picture. Less is no smaller, and more no larger. */
  private static final double SMALL = 0.03;

  private static final double LARGE = 0.25;

  private static final double SIZE_WEIGHT = 0.4;

  /** Where no size is given, a region that catches the eye is a little better than a speck. */
  private static final double SLIGHT = 0.1;

  /** A colour near the edge of its family should still find its like across that edge. */
  private static final double FAMILY_OF_EXACT = 0.15;

  private static final double TINT_WEIGHT = 2;

  /** What a clause says of a region's size. */
  enum Size {
    SMALL(0, SIZE_WEIGHT),
    LARGE(1, SIZE_WEIGHT),
    UNSAID(1, SLIGHT),
    GIVEN_BY_BOX(0, 0);

    private final double amount;
    private final double weight;

    Size(double amount, double weight) {
      this.amount = amount;
      this.weight = weight;
    }
  }

  private Look() {}

  static Traits of(Region region) {
    return color(region.colors, 1, region.tint, 1)
        .amount(StrictMath.log(region.area() / SMALL) / StrictMath.log(LARGE / SMALL), 1);
  }

  /** A family's name means any of its colours, and any other name one colour. */
  static Optional<Traits> of(String color, Size size) {
    return Family.named(color)
        .map(family -> color(family.colors().findFirst().orElseThrow(), 1, 0))
        .or(
            () ->
                ColorNames.find(color).stream()
                    .mapToObj(rgb -> color(rgb, FAMILY_OF_EXACT, TINT_WEIGHT))
                    .findAny())
        .map(traits -> traits.amount(size.amount, size.weight));
  }

  private static Traits color(int rgb, double familyWeight, double tintWeight) {
    float[][] tint = Tints.of(ColorSpaces.lab(rgb));
    return color(
        Codebook.shares(new int[] {rgb}, 0),
        familyWeight,
        new float[] {tint[0][0], tint[1][0], tint[2][0]},
        tintWeight);
  }

  private static Traits color(
      float[] shares, double familyWeight, float[] tint, double tintWeight) {
    return new Traits()
        .shares(Codebook.byFamily(shares), familyWeight)
        .amount(tint[0] / Tints.LIGHTEST, tintWeight / 2)
        .amount((1 + tint[1] / Tints.MOST_VIVID) / 2, tintWeight)
        .amount((1 + tint[2] / Tints.MOST_VIVID) / 2, tintWeight);
  }
}
