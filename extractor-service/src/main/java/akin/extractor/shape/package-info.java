/** Finds the silhouette in a picture, and describes its shape. */
@NullMarked
package akin.extractor.shape;

import org.jspecify.annotations.NullMarked;
