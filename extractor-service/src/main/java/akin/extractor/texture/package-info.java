/** Descriptors of a picture's texture and edges. */
@NullMarked
package akin.extractor.texture;

import org.jspecify.annotations.NullMarked;
