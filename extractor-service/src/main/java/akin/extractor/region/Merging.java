package akin.extractor.region;

import boofcv.struct.image.GrayS32;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/**
 * Joins neighbouring patches, cheapest first, until few are left and all differ clearly. As in
 * Ward's method, the cost grows with the difference in colour and with size. It also counts the
 * step at the border, so that a sky stays whole however it fades.
 */
final class Merging {
  private static final int MOST_REGIONS = 10;

  /** Neighbours that cost less to join are one region, however few are left. */
  private static final double LEAST_COST = 4;

  /** Ward's 0.5 would lose small things that stand out. */
  private static final double SIZE_POWER = 0.4;

  private final int[] labels;
  private final Patch[] patches;
  private final PriorityQueue<Offer> offers = new PriorityQueue<>();

  /** The line between two patches: its length, and the sum of the steps in colour across it. */
  private static final class Border {
    int length;
    double steps;

    /** Rises with each change to its patches, which makes earlier offers stale. */
    int version;
  }

  private static final class Patch {
    final Map<Patch, Border> borders = new LinkedHashMap<>();
    final double[] sums = new double[3];
    int area;

    /** The length of all its borders. */
    int outline;

    /** The patch that took it in, or itself. */
    Patch owner = this;
  }

  private record Offer(double cost, Patch one, Patch other, Border border, int version)
      implements Comparable<Offer> {
    @Override
    public int compareTo(Offer that) {
      return Double.compare(cost, that.cost);
    }
  }

  Merging(float[][] colors, GrayS32 image, int count) {
    labels = image.data;
    patches = new Patch[count];
    Arrays.setAll(patches, _ -> new Patch());
    for (int i = 0; i < labels.length; i++) {
      Patch patch = patches[labels[i]];
      patch.area++;
      for (int band = 0; band < 3; band++) {
        patch.sums[band] += colors[band][i];
      }
      if (i % image.width > 0) {
        meet(colors, i, i - 1);
      }
      if (i >= image.width) {
        meet(colors, i, i - image.width);
      }
    }
  }

  private void meet(float[][] colors, int pixel, int neighbor) {
    if (labels[pixel] == labels[neighbor]) {
      return;
    }
    Patch one = patches[labels[pixel]];
    Patch other = patches[labels[neighbor]];
    one.outline++;
    other.outline++;
    lengthen(one, other, 1, Math.sqrt(Tints.squaredDistance(colors, pixel, colors, neighbor)));
  }

  private static void lengthen(Patch one, Patch other, int length, double steps) {
    Border border = one.borders.get(other);
    if (border == null) {
      border = new Border();
      one.borders.put(other, border);
      other.borders.put(one, border);
    }
    border.length += length;
    border.steps += steps;
  }

  /** Returns the pixels of each region, ascending. */
  List<int[]> regions() {
    Arrays.stream(patches).forEach(this::offer);
    for (int left = patches.length; left > 1; ) {
      Offer offer = offers.remove();
      if (offer.version == offer.border.version) {
        if (left <= MOST_REGIONS && offer.cost >= LEAST_COST) {
          break;
        }
        join(offer.one, offer.other, offer.border);
        left--;
      }
    }
    Map<Patch, IntStream.Builder> pixels = new LinkedHashMap<>();
    IntStream.Builder[] byLabel = new IntStream.Builder[patches.length];
    Arrays.setAll(byLabel, i -> pixels.computeIfAbsent(root(patches[i]), _ -> IntStream.builder()));
    for (int i = 0; i < labels.length; i++) {
      byLabel[labels[i]].add(i);
    }
    return pixels.values().stream().map(each -> each.build().toArray()).toList();
  }

  private static Patch root(Patch patch) {
    Patch root = patch;
    while (root.owner != root) {
      root.owner = root.owner.owner;
      root = root.owner;
    }
    return root;
  }

  private void join(Patch kept, Patch gone, Border between) {
    gone.owner = kept;
    kept.area += gone.area;
    kept.outline += gone.outline - 2 * between.length;
    Arrays.setAll(kept.sums, band -> kept.sums[band] + gone.sums[band]);
    gone.borders.forEach(
        (neighbor, border) -> {
          border.version++;
          neighbor.borders.remove(gone);
          if (neighbor != kept) {
            lengthen(kept, neighbor, border.length, border.steps);
          }
        });
    offer(kept);
  }

  private void offer(Patch patch) {
    patch.borders.forEach(
        (neighbor, border) -> {
          border.version++;
          offers.add(
              new Offer(cost(patch, neighbor, border), patch, neighbor, border, border.version));
        });
  }

  private double cost(Patch one, Patch other, Border border) {
    double square = 0;
    for (int band = 0; band < 3; band++) {
      double difference = one.sums[band] / one.area - other.sums[band] / other.area;
      square += difference * difference;
    }
    double size = 1 / (1 / body(one) + 1 / body(other)) / labels.length;
    return StrictMath.pow(size, SIZE_POWER)
        * Math.sqrt(Math.sqrt(square) * border.steps / border.length);
  }

  /** Leaves the rim out of a patch's area, so that the blur along an edge is no region. */
  private static double body(Patch patch) {
    return Math.max(patch.area / 50.0, patch.area - patch.outline / 2.0);
  }
}
