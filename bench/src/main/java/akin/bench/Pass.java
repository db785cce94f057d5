package akin.bench;

/**
 * How to search, and for how long. A component that the request leaves out is 0.
 *
 * @param judged how many queries have true answers; a lone client stops after them
 * @param batch the queries in each call, or 0 for single searches
 * @param clients how many clients search at once, or 0 for a lone one
 * @param ef the breadth of a graph's search
 * @param writeRate the vectors to write each second meanwhile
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
    int writeRate) {}
