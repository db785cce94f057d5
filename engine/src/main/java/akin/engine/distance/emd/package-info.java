/** The earth mover's distance between histograms, with its solver and its bounds. */
@NullMarked
package akin.engine.distance.emd;

import org.jspecify.annotations.NullMarked;
