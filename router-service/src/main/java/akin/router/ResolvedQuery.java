package akin.router;

import akin.common.AttributeValues;
import akin.engine.search.Details;
import akin.engine.search.Neighbor;
import akin.internal.v1.QueryRecord;
import akin.router.cluster.RemoteQuery;
import akin.v1.Hit;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A checked query, with what it takes to present its hits.
 *
 * @param showsShares whether it was asked as a weighted sum
 */
record ResolvedQuery(RemoteQuery remote, List<Aspect> aspects, boolean showsShares) {
  QueryRecord record() {
    return remote.record();
  }

  Hit toHit(Neighbor neighbor) {
    Details details = neighbor.details();
    Hit.Builder hit =
        Hit.newBuilder().setId(neighbor.id().toString()).setDistance(neighbor.distance());
    if (details.offset() >= 0) {
      hit.getLocatorBuilder().setOffset(details.offset());
    }
    for (int i = 0; i < details.matches().size() && !hit.hasLocator(); i++) {
      aspects.get(i).locate(details.matches().get(i)).ifPresent(hit::setLocator);
    }
    for (int i = 0; showsShares && i < aspects.size(); i++) {
      Details.Match match =
          details.matches().isEmpty()
              ? new Details.Match(neighbor.distance(), ByteBuffer.allocate(0))
              : details.matches().get(i);
      Aspect aspect = aspects.get(i);
      akin.v1.Share.Builder share =
          hit.addSharesBuilder()
              .setFeature(aspect.feature().name())
              .setDistance(match.distance())
              .setWeight(aspect.weight())
              .setShare(aspect.factor() * match.distance());
      aspect.locate(match).ifPresent(share::setLocator);
    }
    if (details.group() != null) {
      hit.setGroup(AttributeValues.toMessage(details.group()));
    }
    return hit.build();
  }
}
