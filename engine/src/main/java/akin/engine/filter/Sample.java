package akin.engine.filter;

import akin.engine.distance.EuclideanDistance;
import akin.engine.distance.Vectors;

/** Evenly spaced rows of a segment, to fit things to. */
record Sample(Vectors vectors, EuclideanDistance distance, int size) {
  static Sample of(Vectors vectors, EuclideanDistance distance, int maxSize) {
    return new Sample(vectors, distance, Math.min(maxSize, vectors.rows()));
  }

  int dimension() {
    return vectors.dimension();
  }

  float[] vector(int index) {
    return vectors.get((int) ((long) index * vectors.rows() / size));
  }

  double[] image(int index) {
    return distance.embed(vector(index));
  }
}
