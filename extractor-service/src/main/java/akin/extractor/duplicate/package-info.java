/** The features by which copies of pictures and clips are found. */
@NullMarked
package akin.extractor.duplicate;

import org.jspecify.annotations.NullMarked;
