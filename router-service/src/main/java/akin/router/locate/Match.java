package akin.router.locate;

import akin.router.locate.Layout.Keypoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * A keypoint of the example, and that of a stored picture which looks most like it.
 *
 * @param doubt its squared distance over that of the runner-up: Lowe's ratio, squared
 */
record Match(Keypoint from, Keypoint to, double doubt) {
  /** Descriptors have length 1, and few true matches are farther apart than this. */
  private static final double FARTHEST = 0.6;

  /** Returns the matches between two pictures, the least doubtful first. */
  static List<Match> between(Layout example, Layout stored) {
    List<Keypoint> targets = stored.keypoints();
    List<Match> matches = new ArrayList<>();
    if (targets.isEmpty()) {
      return matches;
    }
    float[][] columns = columns(targets);
    float[] squares = new float[targets.size()];
    for (Keypoint from : example.keypoints()) {
      measure(from.values, columns, squares);
      int nearest = 0;
      float second = Float.POSITIVE_INFINITY;
      for (int i = 1; i < squares.length; i++) {
        if (squares[i] < second) {
          second = Math.max(squares[i], squares[nearest]);
          nearest = squares[i] < squares[nearest] ? i : nearest;
        }
      }
      if (squares[nearest] <= FARTHEST * FARTHEST) {
        matches.add(
            new Match(from, targets.get(nearest), second > 0 ? squares[nearest] / second : 1));
      }
    }
    matches.sort(Comparator.comparingDouble(Match::doubt));
    return matches;
  }

  /** Lays descriptors out by coordinate, so that the JIT can measure many at once. */
  private static float[][] columns(List<Keypoint> keypoints) {
    float[][] columns = new float[keypoints.getFirst().values.length][keypoints.size()];
    for (int i = 0; i < keypoints.size(); i++) {
      for (int coordinate = 0; coordinate < columns.length; coordinate++) {
        columns[coordinate][i] = keypoints.get(i).values[coordinate];
      }
    }
    return columns;
  }

  private static void measure(float[] values, float[][] columns, float[] squares) {
    Arrays.fill(squares, 0);
    for (int coordinate = 0; coordinate < columns.length; coordinate++) {
      float[] column = columns[coordinate];
      float value = values[coordinate];
      for (int i = 0; i < squares.length; i++) {
        squares[i] += (column[i] - value) * (column[i] - value);
      }
    }
  }
}
