package akin.extractor.region;

import akin.v1.Box;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The traits of where a region lies: as it has them, and as words or a box ask for them. */
final class Place {
  static final int DIMENSION = 2 * (3 + 4);

  /** A region whose middle is this near an edge is wholly at that edge. */
  private static final double MARGIN = 0.2;

  /**
   * A ground has its middle at the centre too. So we also measure how far out the pixels lie, in
   * concentric squares: 0.2 on average for a large thing at the centre, and 0.35 for all around it.
   */
  private static final double CENTRAL = 0.2;

  private static final double OUTLYING = 0.35;

  private static final double WORD_WEIGHT = 0.6;
  private static final double BOX_WEIGHT = 0.6;
  private static final Set<String> CENTRE = Set.of("centre", "center", "middle");

  private Place() {}

  static Traits of(Region region) {
    double x = region.mean(pixel -> region.columns.fraction(region.x(pixel)));
    double y = region.mean(pixel -> region.rows.fraction(region.y(pixel)));
    double out =
        region.mean(
            pixel ->
                Math.max(
                    Math.abs(region.columns.fraction(region.x(pixel)) - 0.5),
                    Math.abs(region.rows.fraction(region.y(pixel)) - 0.5)));
    return new Traits()
        .amount((x - MARGIN) / (1 - 2 * MARGIN), 1)
        .amount((y - MARGIN) / (1 - 2 * MARGIN), 1)
        .amount((out - CENTRAL) / (OUTLYING - CENTRAL), 1)
        .and(box(region.box(), 1));
  }

  static Traits of(Box box) {
    return new Traits().amount(0, 0).amount(0, 0).amount(0, 0).and(box(box, BOX_WEIGHT));
  }

  /** Reads words such as "top" or "bottom left". No words mean anywhere. */
  static Optional<Traits> of(List<String> words) {
    boolean across = words.contains("left") || words.contains("right");
    boolean down = words.contains("top") || words.contains("bottom");
    boolean centred = words.stream().anyMatch(CENTRE::contains);
    long understood = List.of(across, down, centred).stream().filter(said -> said).count();
    if (understood != words.size() || understood > 2) {
      return Optional.empty();
    }
    return Optional.of(
        new Traits()
            .amount(side(words, "left", "right"), across || centred ? WORD_WEIGHT : 0)
            .amount(side(words, "top", "bottom"), down || centred ? WORD_WEIGHT : 0)
            .amount(0, centred && !across && !down ? WORD_WEIGHT : 0)
            .and(box(Box.getDefaultInstance(), 0)));
  }

  private static double side(List<String> words, String low, String high) {
    return words.contains(low) ? 0 : words.contains(high) ? 1 : 0.5;
  }

  private static Traits box(Box box, double weight) {
    return new Traits()
        .amount(box.getX(), weight)
        .amount(box.getY(), weight)
        .amount(box.getX() + box.getWidth(), weight)
        .amount(box.getY() + box.getHeight(), weight);
  }
}
