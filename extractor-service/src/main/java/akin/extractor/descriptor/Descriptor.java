package akin.extractor.descriptor;

import akin.extractor.media.Media;
import akin.internal.v1.Clue;
import akin.v1.Cue;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import java.util.List;

/** One way to describe media. It is shared by all threads, and gives equal results each time. */
public interface Descriptor {
  /**
   * Returns the feature that it fills unless a schema says otherwise, with its own name and
   * version. The version rises with any change to the values.
   */
  FeatureSchema feature();

  /** Tells whether it may find anything in a kind of file, so that others are refused early. */
  boolean reads(Media.Kind kind);

  /** Returns the parts to store; none for media that has no such feature. */
  List<FeatureValue> describe(Media media);

  /** Returns what to measure from, when a file is a query's example. */
  default Clue example(Media media) {
    return Clues.of(describe(media));
  }

  /** Returns what to measure from for a cue; no parts if the feature cannot answer it. */
  default Clue interpret(Cue cue) {
    return Clues.NONE;
  }

  /** One that reads only pictures. */
  interface OfPictures extends Descriptor {
    @Override
    default boolean reads(Media.Kind kind) {
      return kind == Media.Kind.PICTURE;
    }
  }

  /** One that reads pictures and videos. */
  interface OfFrames extends Descriptor {
    @Override
    default boolean reads(Media.Kind kind) {
      return kind == Media.Kind.PICTURE || kind == Media.Kind.VIDEO;
    }
  }

  /** One that reads sounds, and those of videos. */
  interface OfSounds extends Descriptor {
    @Override
    default boolean reads(Media.Kind kind) {
      return kind == Media.Kind.SOUND || kind == Media.Kind.VIDEO;
    }
  }

  /** One that reads only documents. */
  interface OfDocuments extends Descriptor {
    @Override
    default boolean reads(Media.Kind kind) {
      return kind == Media.Kind.DOCUMENT;
    }
  }
}
