package akin.engine.distance;

import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.distance.bits.Hamming;
import akin.engine.distance.edit.Edit;
import akin.engine.distance.emd.Emd;
import akin.engine.distance.geometry.GeometryDistance;
import akin.engine.distance.series.Dtw;
import com.google.common.base.Suppliers;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Finds distances by the names that users give them. */
public final class Distances {
  private static final int MAX_MATRIX_DIMENSION = 512;

  private static final Map<String, Function<DistanceSpec, Distance>> OWN =
      Map.ofEntries(
          Map.entry(
              "l2",
              spec ->
                  spec.filter().isEmpty()
                      ? new L2()
                      : TextbookL2.named(spec.filter(), spec.dimension())),
          Map.entry("l1", _ -> new L1()),
          Map.entry("linf", _ -> new Linf()),
          Map.entry("cosine", _ -> new Cosine()),
          Map.entry("dot", _ -> new Dot()),
          Map.entry("intersection", _ -> new Intersection()),
          Map.entry("quadratic", spec -> new Quadratic(spec.dimension(), spec.matrix())),
          Map.entry("emd", spec -> Emd.of(spec.dimension(), spec.matrix())),
          Map.entry("hamming", _ -> new Hamming()),
          Map.entry(
              "dtw",
              spec -> Dtw.of(spec.argument(), spec.normalize(), Math.max(1, spec.dimension()))),
          Map.entry("edit", _ -> new Edit()),
          Map.entry("geometry", _ -> new GeometryDistance()));

  private static final Supplier<Map<String, Function<DistanceSpec, Distance>>> ALL =
      Suppliers.memoize(Distances::withPlugIns);

  private Distances() {}

  private static Map<String, Function<DistanceSpec, Distance>> withPlugIns() {
    Map<String, Function<DistanceSpec, Distance>> all = new TreeMap<>(OWN);
    for (DistanceProvider provider : ServiceLoader.load(DistanceProvider.class)) {
      checkArgument(
          all.put(provider.name(), provider::create) == null,
          "the plug-in %s takes the name \"%s\", which another distance has",
          provider.getClass().getName(),
          provider.name());
    }
    return all;
  }

  /**
   * Returns the distance of a spec.
   *
   * @throws IllegalArgumentException if it defines none
   */
  public static Distance named(DistanceSpec spec) {
    String family = spec.family();
    Function<DistanceSpec, Distance> factory = ALL.get().get(family);
    if (factory == null) {
      throw new IllegalArgumentException(
          "unknown distance \"%s\"; use one of %s, or put its jar in AKIN_PLUGINS"
              .formatted(spec.name(), String.join(", ", ALL.get().keySet())));
    }
    if (OWN.containsKey(family)) {
      checkOptions(spec, family);
    }
    return factory.apply(spec);
  }

  private static void checkOptions(DistanceSpec spec, String family) {
    if (family.equals("quadratic") || family.equals("emd")) {
      checkMatrixFits(family, spec.dimension());
      checkArgument(
          spec.matrix().length > 0 || family.equals("emd"),
          "the quadratic distance needs a matrix in the schema");
    } else {
      checkArgument(
          spec.matrix().length == 0, "only quadratic and emd take a matrix, not %s", family);
    }
    checkArgument(
        family.equals("dtw") || spec.argument() == null, "%s takes nothing after a colon", family);
    checkArgument(family.equals("dtw") || !spec.normalize(), "only dtw normalises, not %s", family);
    checkArgument(
        family.equals("l2") || spec.filter().isEmpty(), "only l2 takes a filter, not %s", family);
  }

  /** Refuses a dimension that is out of range for a distance with a matrix. */
  public static void checkMatrixFits(String distance, int dimension) {
    checkArgument(dimension >= 1, "the %s distance needs a dimension of 1 or more", distance);
    checkArgument(
        dimension <= MAX_MATRIX_DIMENSION,
        "the %s distance has a limit of %s dimensions, but %s were asked for",
        distance,
        MAX_MATRIX_DIMENSION,
        dimension);
  }
}
