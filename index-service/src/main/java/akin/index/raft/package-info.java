/** All that touches Apache Ratis. */
@NullMarked
package akin.index.raft;

import org.jspecify.annotations.NullMarked;
