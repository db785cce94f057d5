/** The geometry of sub-image search: whether keypoints agree on a place in a picture. */
@NullMarked
package akin.router.locate;

import org.jspecify.annotations.NullMarked;
