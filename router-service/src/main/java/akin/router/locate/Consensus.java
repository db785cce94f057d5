package akin.router.locate;

import akin.router.locate.Layout.Keypoint;
import java.util.List;

/** A map from one picture to another, and the matches that agree with it. */
record Consensus(Similarity map, List<Match> matches) {
  /*
   * RANSAC (Fischler and Bolles, CACM 1981) without the chance: as in PROSAC, the samples come from
   * the best matches, and there are so few pairs of those that we try them all.
   */
  private static final int SAMPLED = 24;
  private static final int REFITS = 2;

  /** How far a keypoint may be from where it is expected, as a share of its side. */
  private static final double SLIP = 0.2;

  /** By what factor its side may differ from that expected. */
  private static final double STRETCH = 1.25;

  /** Returns the largest among matches that come best first. It may have none of them. */
  static Consensus among(List<Match> matches) {
    Consensus best = new Consensus(new Similarity(1, 1, 0, 0, 0), List.of());
    for (int second = 1; second < Math.min(SAMPLED, matches.size()); second++) {
      for (int first = 0; first < second; first++) {
        List<Match> pair = List.of(matches.get(first), matches.get(second));
        for (int hand : new int[] {1, -1}) {
          Similarity map = Similarity.fit(pair, hand);
          if (agrees(pair.getFirst(), map) && agrees(pair.getLast(), map)) {
            Consensus trial = on(map, matches);
            best = trial.matches.size() > best.matches.size() ? trial : best;
          }
        }
      }
    }
    for (int i = 0; i < REFITS; i++) {
      best = on(Similarity.fit(best.matches, best.map.hand()), matches);
    }
    return best;
  }

  /** Counts a stored keypoint once, however many have chosen it. */
  int support() {
    return (int) matches.stream().map(Match::to).distinct().count();
  }

  private static Consensus on(Similarity map, List<Match> matches) {
    return new Consensus(map, matches.stream().filter(match -> agrees(match, map)).toList());
  }

  private static boolean agrees(Match match, Similarity map) {
    Keypoint from = match.from();
    Keypoint to = match.to();
    double x = map.x(from.x, from.y) - to.x;
    double y = map.y(from.x, from.y) - to.y;
    return x * x + y * y <= SLIP * to.size * SLIP * to.size
        && map.scale() * from.size <= STRETCH * to.size
        && to.size <= STRETCH * map.scale() * from.size;
  }
}
