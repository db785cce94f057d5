/** Local descriptors, by which a part of a picture finds the whole. */
@NullMarked
package akin.extractor.keypoint;

import org.jspecify.annotations.NullMarked;
