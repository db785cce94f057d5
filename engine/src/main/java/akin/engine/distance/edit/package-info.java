/** The edit distance between strings, and its index. */
@NullMarked
package akin.engine.distance.edit;

import org.jspecify.annotations.NullMarked;
