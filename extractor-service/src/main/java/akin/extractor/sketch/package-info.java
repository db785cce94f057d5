/** Matches line drawings with the contours of photos. */
@NullMarked
package akin.extractor.sketch;

import org.jspecify.annotations.NullMarked;
