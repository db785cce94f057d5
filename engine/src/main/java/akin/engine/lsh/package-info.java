/** Multi-probe locality-sensitive hashing: an index without bounds, for approximate queries. */
@NullMarked
package akin.engine.lsh;

import org.jspecify.annotations.NullMarked;
