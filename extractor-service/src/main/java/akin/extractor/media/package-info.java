/** Tells files apart by their content, and decodes them. */
@NullMarked
package akin.extractor.media;

import org.jspecify.annotations.NullMarked;
