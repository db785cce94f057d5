package akin.common;

import com.google.common.collect.ImmutableSet;

/** The attributes that the extractor takes from a file's content. */
public final class MediaFacts {
  public static final String SHA256 = "sha256";

  public static final ImmutableSet<String> NAMES =
      ImmutableSet.of(SHA256, "format", "width", "height", "seconds", "taken");

  private MediaFacts() {}
}
