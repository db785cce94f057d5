package akin.example;

import akin.engine.distance.Distance;
import akin.engine.distance.DistanceProvider;
import akin.engine.distance.DistanceSpec;

/** Gives {@link Frechet} its name. The jar lists this class in {@code META-INF/services}. */
public final class FrechetProvider implements DistanceProvider {
  @Override
  public String name() {
    return "frechet";
  }

  @Override
  public Distance create(DistanceSpec spec) {
    if (spec.argument() != null
        || spec.matrix().length > 0
        || spec.normalize()
        || !spec.filter().isEmpty()) {
      throw new IllegalArgumentException("the frechet distance has no options");
    }
    return new Frechet();
  }
}
