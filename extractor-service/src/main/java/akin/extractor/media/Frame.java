package akin.extractor.media;

/** A picture from a clip or an animation, and its time from the start. */
public record Frame(double seconds, Picture picture) {}
