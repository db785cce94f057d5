package akin.router.cluster;

import akin.internal.v1.VectorRecord;
import akin.v1.Approximation;
import akin.v1.Plan;
import org.jspecify.annotations.Nullable;

/**
 * A query that is ready to be sent to the nodes.
 *
 * @param excludedId an item to leave out of the answer, or empty
 * @param approximation null for an exact query; any other can be read in one round only
 */
public record RemoteQuery(
    VectorRecord vector, Plan plan, String excludedId, @Nullable Approximation approximation) {}
