/** Decides from their miniatures whether two pictures or clips are the same, or similar. */
@NullMarked
package akin.router.likeness;

import org.jspecify.annotations.NullMarked;
