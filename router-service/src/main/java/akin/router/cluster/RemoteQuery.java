package akin.router.cluster;

import akin.internal.v1.VectorRecord;
import akin.v1.Plan;

/**
 * A query that is ready to be sent to the nodes.
 *
 * @param excludedId an item to leave out of the answer, or empty
 */
public record RemoteQuery(VectorRecord vector, Plan plan, String excludedId) {}
