package akin.extractor.keypoint;

import boofcv.struct.image.GrayF32;

/**
 * A spot that is lighter or darker than its surroundings.
 *
 * @param level the picture, halved {@code octave} times and blurred to a little below the blob's
 *     size
 * @param x in the level's pixels, like {@code y} and {@code sigma}
 * @param sigma its size, as that of a Gaussian
 * @param strength its contrast
 */
record Blob(GrayF32 level, int octave, double x, double y, double sigma, double strength) {}
