/** Descriptors of a sound, or of a video's sound, and the one pass over it that they share. */
@NullMarked
package akin.extractor.sound;

import org.jspecify.annotations.NullMarked;
