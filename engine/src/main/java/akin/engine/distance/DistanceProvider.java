package akin.engine.distance;

/** Adds a distance from a jar. {@link java.util.ServiceLoader} finds it. */
public interface DistanceProvider {
  /** Returns its name in schemas: in lower case, without a colon, and none of Akin's own. */
  String name();

  /**
   * Returns the distance for a feature.
   *
   * @throws IllegalArgumentException with a message for the user, if the spec defines none
   */
  Distance create(DistanceSpec spec);
}
