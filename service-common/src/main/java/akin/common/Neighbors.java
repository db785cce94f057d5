package akin.common;

import akin.engine.search.Cutoff;
import akin.engine.search.Details;
import akin.engine.search.Id;
import akin.engine.search.Neighbor;
import akin.internal.v1.Found;
import akin.internal.v1.MatchRecord;
import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.List;

/** Converts neighbours and cutoffs between the engine's types and the messages of the nodes. */
public final class Neighbors {
  private Neighbors() {}

  public static Found toMessage(Neighbor neighbor) {
    Details details = neighbor.details();
    Found.Builder found =
        Found.newBuilder().setId(neighbor.id().toString()).setDistance(neighbor.distance());
    if (details.offset() >= 0) {
      found.setOffset(details.offset());
    }
    for (Details.Match match : details.matches()) {
      found
          .addMatchesBuilder()
          .setDistance(match.distance())
          .setLocator(ByteString.copyFrom(match.locator().duplicate()));
    }
    if (details.group() != null) {
      found.setGroup(AttributeValues.toMessage(details.group()));
    }
    return found.build();
  }

  public static Neighbor toNeighbor(Found found) {
    List<Details.Match> matches = new ArrayList<>();
    for (MatchRecord match : found.getMatchesList()) {
      matches.add(
          new Details.Match(match.getDistance(), match.getLocator().asReadOnlyByteBuffer()));
    }
    return new Neighbor(
        found.getDistance(),
        Id.of(found.getId()),
        new Details(
            found.hasOffset() ? found.getOffset() : -1,
            matches,
            found.hasGroup() ? AttributeValues.toObject(found.getGroup()) : null));
  }

  /** Returns only what a neighbour is ordered by. */
  public static Found toKey(Neighbor neighbor) {
    return toMessage(
        new Neighbor(neighbor.distance(), neighbor.id(), Details.at(neighbor.details().offset())));
  }

  public static Found toKey(Cutoff cutoff) {
    return cutoff.last() == null
        ? Found.newBuilder().setDistance(cutoff.distance()).build()
        : toKey(cutoff.last());
  }

  public static Cutoff toCutoff(Found key) {
    return key.getId().isEmpty() ? Cutoff.radius(key.getDistance()) : Cutoff.at(toNeighbor(key));
  }
}
