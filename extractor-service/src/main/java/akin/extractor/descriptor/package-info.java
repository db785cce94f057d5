/** The contract of descriptors, and what they share. */
@NullMarked
package akin.extractor.descriptor;

import org.jspecify.annotations.NullMarked;
