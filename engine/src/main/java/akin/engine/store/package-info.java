/** Items on disk: write buffers, segments, snapshots of them, and their upkeep. */
@NullMarked
package akin.engine.store;

import org.jspecify.annotations.NullMarked;
