package akin.router.locate;

import java.util.List;

/**
 * A map that may mirror, and then turns, scales and shifts.
 *
 * @param hand -1 if it mirrors, or else 1
 * @param cos the cosine of its angle times its scale, and {@code sin} likewise
 */
record Similarity(int hand, double cos, double sin, double shiftX, double shiftY) {
  /** Fits matches by least squares. If they start from one point, it holds NaN. */
  static Similarity fit(List<Match> matches, int hand) {
    double fromX = 0;
    double fromY = 0;
    double toX = 0;
    double toY = 0;
    for (Match match : matches) {
      fromX += match.from().x / matches.size();
      fromY += hand * match.from().y / matches.size();
      toX += match.to().x / matches.size();
      toY += match.to().y / matches.size();
    }
    double along = 0;
    double across = 0;
    double spread = 0;
    for (Match match : matches) {
      double x = match.from().x - fromX;
      double y = hand * match.from().y - fromY;
      along += x * (match.to().x - toX) + y * (match.to().y - toY);
      across += x * (match.to().y - toY) - y * (match.to().x - toX);
      spread += x * x + y * y;
    }
    double cos = along / spread;
    double sin = across / spread;
    return new Similarity(
        hand, cos, sin, toX - cos * fromX + sin * fromY, toY - sin * fromX - cos * fromY);
  }

  Similarity inverse() {
    double square = cos * cos + sin * sin;
    Similarity turn = new Similarity(hand, cos / square, -hand * sin / square, 0, 0);
    return new Similarity(
        hand, turn.cos, turn.sin, -turn.x(shiftX, shiftY), -turn.y(shiftX, shiftY));
  }

  double scale() {
    return Math.sqrt(cos * cos + sin * sin);
  }

  double x(double x, double y) {
    return cos * x - sin * hand * y + shiftX;
  }

  double y(double x, double y) {
    return sin * x + cos * hand * y + shiftY;
  }
}
