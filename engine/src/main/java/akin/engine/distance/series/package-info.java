/** Dynamic time warping between series, with its bounds and its index. */
@NullMarked
package akin.engine.distance.series;

import org.jspecify.annotations.NullMarked;
