/** The Hamming distance between bit codes, and its index. */
@NullMarked
package akin.engine.distance.bits;

import org.jspecify.annotations.NullMarked;
