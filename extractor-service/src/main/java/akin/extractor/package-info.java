/** Turns media into features. */
@NullMarked
package akin.extractor;

import org.jspecify.annotations.NullMarked;
