package akin.extractor.text;

import akin.v1.FeatureValue;
import akin.v1.Locator;

/** A stretch of a document, and where it starts. */
public record Passage(String text, Locator start) {
  /** Returns a part that points here. */
  public FeatureValue locate(FeatureValue part) {
    return part.toBuilder().setLocator(start).build();
  }
}
