/** Descriptors of clips. */
@NullMarked
package akin.extractor.video;

import org.jspecify.annotations.NullMarked;
