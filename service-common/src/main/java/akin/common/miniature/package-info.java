/** The small copies of pictures that the extractor makes and the router compares. */
@NullMarked
package akin.common.miniature;

import org.jspecify.annotations.NullMarked;
