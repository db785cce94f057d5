/** Distances, and what each lets an index assume about it. */
@NullMarked
package akin.engine.distance;

import org.jspecify.annotations.NullMarked;
