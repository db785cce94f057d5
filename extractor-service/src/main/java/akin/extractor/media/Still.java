package akin.extractor.media;

/** A decoded picture, and the size that it has in its file. */
record Still(Picture picture, int width, int height) {}
