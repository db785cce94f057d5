package akin.router.cluster;

import akin.internal.v1.QueryRecord;

/**
 * A query that is ready to be sent to the nodes. An approximate one can be read in one round only.
 *
 * @param costly whether its true distances cost so much that round trips should be spent on them
 */
public record RemoteQuery(QueryRecord record, boolean costly) {}
