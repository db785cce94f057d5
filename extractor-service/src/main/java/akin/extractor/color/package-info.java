/** Descriptors of a picture's colours. */
@NullMarked
package akin.extractor.color;

import org.jspecify.annotations.NullMarked;
