/** Pictures as a few regions, after Netra and VisualSEEk. */
@NullMarked
package akin.extractor.region;

import org.jspecify.annotations.NullMarked;
