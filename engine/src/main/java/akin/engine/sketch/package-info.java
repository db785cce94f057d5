/** Indexes that bound a distance from below: compact summaries of a column's rows. */
@NullMarked
package akin.engine.sketch;

import org.jspecify.annotations.NullMarked;
