package akin.bench;

/**
 * How to search, and for how long. A component that the request leaves out is 0 or null.
 *
 * @param judged how many queries have true answers; a lone client stops after them
 * @param batch the queries in each call, or 0 for single searches
 * @param clients how many clients search at once, or 0 for a lone one
 * @param ef the breadth of a graph's search
 * @param writeRate the vectors to write each second meanwhile
 * @param queries the folder of the queries, for contenders that read {@link QueryFiles}
 * @param explain whether to count what Akin's explanations tell
 * @param stale whether replicas may answer without a read barrier
 * @param variant which of a contender's ways to search, or a join's left collection
 * @param keys the width of a quadratic form's filter, or 0 for Akin's own
 * @param radius that of a join
 */
record Pass(
    double seconds,
    int k,
    int judged,
    int batch,
    int clients,
    double epsilon,
    double recall,
    int ef,
    int writeRate,
    String queries,
    boolean explain,
    boolean stale,
    String variant,
    int keys,
    double radius) {}
