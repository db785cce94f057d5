package akin.extractor.shape;

import akin.extractor.descriptor.Clues;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.media.Media;
import akin.internal.v1.Clue;
import akin.v1.Cue;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Floats;
import java.util.List;

/** Describes a picture's figure, whatever its place, size, turn, mirroring and colours. */
abstract class ShapeDescriptor implements Descriptor.OfPictures {
  private final FeatureSchema feature;

  ShapeDescriptor(FeatureSchema.Builder feature) {
    this.feature = feature.build();
  }

  abstract List<FeatureValue> parts(Figure figure);

  /** Returns the parts that a query needs. */
  List<FeatureValue> probes(Figure figure) {
    return parts(figure);
  }

  @Override
  public FeatureSchema feature() {
    return feature;
  }

  @Override
  public List<FeatureValue> describe(Media media) {
    return media.kind() == Media.Kind.PICTURE ? parts(Figure.in(media.picture())) : List.of();
  }

  @Override
  public Clue example(Media media) {
    return media.kind() == Media.Kind.PICTURE
        ? Clues.of(probes(Figure.in(media.picture())))
        : Clues.NONE;
  }

  @Override
  public Clue interpret(Cue cue) {
    return cue.hasShape() ? Clues.of(probes(Figure.ofCue(cue.getShape()))) : Clues.NONE;
  }

  static FeatureValue part(double... values) {
    return Clues.part(Floats.toArray(Doubles.asList(values)));
  }
}
