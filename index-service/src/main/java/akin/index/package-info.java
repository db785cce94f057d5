/** Hosts shard replicas and the catalog, each as a Ratis group. */
@NullMarked
package akin.index;

import org.jspecify.annotations.NullMarked;
