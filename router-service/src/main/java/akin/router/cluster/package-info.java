/** The router's knowledge of the index nodes, and its next-NN streams to them. */
@NullMarked
package akin.router.cluster;

import org.jspecify.annotations.NullMarked;
